from housepoker.rules.description import table_section
from housepoker.rules.sections import section


def describe(rules):
    yield table_section(rules, "52 cards", "ante")
    yield section(
        "A round",
        "Player and dealer get two cards each, and share five.",
        "Bet three or four antes at once, or check to see three shared cards.",
        "Then bet one or two antes, or fold. The best five cards win at 1 to 1.",
    )


DESCRIBE = describe
