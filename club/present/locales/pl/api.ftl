refusal-scope-needed = Ten token na to nie pozwala: brakuje mu uprawnienia { $scope }.

# Dla Bohatera i Harcownika $card to jednostka, do której należą.
api-card = { $role ->
    [pea] Mogą doładować każdą jednostkę oprócz Jeńców, ale jako doładowanie giną nawet po zwycięstwie.
    [gen] Może doładować każdą jednostkę oprócz Jeńców. Strata { $generals } { $generals ->
        [one] Generała
       *[other] Generałów
    } oznacza przegraną.
    [cap] Nie można ich doładować i nie liczą się jako armia.
    [hero] Może doładować { zantar-card-accusative } albo stanąć osobno. Ma efekt, który działa raz na partię.
    [skirmisher] Może doładować { zantar-card-accusative }. O każdym jego starciu rozstrzyga rzut jedną kością.
   *[unit] Tą kartą można doładować jednostkę tego samego typu.
}
