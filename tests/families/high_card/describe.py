from housepoker.rules.description import table_section
from housepoker.rules.sections import section


def describe(rules):
    yield table_section(rules, "52 cards", "ante")
    yield section(
        "A round",
        "Player and dealer get one card each. The player folds, or raises by the ante.",
        "The higher card wins both bets at 1 to 1.",
        "A tie is a push." if rules.ties_push else "A tie goes to the dealer.",
    )


DESCRIBE = describe
