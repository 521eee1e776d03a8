refusal-scope-needed = This token cannot do that: it lacks the { $scope } scope.
