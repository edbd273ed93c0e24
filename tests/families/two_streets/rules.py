from housepoker.rules import Rules

RULES = Rules
