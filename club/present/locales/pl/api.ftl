refusal-scope-needed = Ten token na to nie pozwala: brakuje mu uprawnienia { $scope }.
