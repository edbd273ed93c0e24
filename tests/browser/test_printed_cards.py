"""A strategy card takes one sheet of paper."""

import re

import pytest

import housepoker as hp
from housepoker.analysis.strategy.file import MAX_RULES
from housepoker.analysis.strategy.guide import guide_of


@pytest.mark.parametrize(
    ("game", "rules"),
    [("five-card-poker", None), ("casino-holdem", None), ("casino-holdem", MAX_RULES)],
)
def test_a_card_prints_on_one_page(browser, game, rules):
    card = guide_of(hp.load_rules(game)).card
    card = card._replace(rules=(card.rules * 5)[: rules or len(card.rules)])
    with browser.new_page() as page:
        page.set_content(card.page().decode())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
