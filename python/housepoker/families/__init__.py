"""The families of games, one folder each. `housepoker.rules.registry` finds them by name."""
