refusal-scope-needed = This token cannot do that: it lacks the { $scope } scope.

# For a Hero or a Skirmisher, $card is the unit that he belongs to.
api-card = { $role ->
    [pea] They can boost any unit but Captives, and as a boost they die even when it wins.
    [gen] He can boost any unit but Captives. Lose { $generals } and you lose the game.
    [cap] They cannot be boosted, and do not count as an army.
    [hero] He can boost { zantar-card } or stand alone, and has an effect that works once a game.
    [skirmisher] He can boost { zantar-card }. Any clash that he is in is decided by one die each.
   *[unit] They can boost other { zantar-card }.
}
