"""A game's card with no search, and the rule that decides a hand."""

from random import Random

import pytest

import housepoker as hp
from housepoker.analysis.strategy.file import SHIPPED
from housepoker.analysis.strategy.guide import guide_of
from housepoker.games.knowledge import Knowledge
from tests.strategy.shipped import distinct_presets


def known(cards, dealer="", **more):
    seat = Knowledge(tuple(cards.split()), tuple(dealer.split()), (), None, False, 500)
    return seat._replace(**more)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", distinct_presets())
def test_a_shipped_strategy_is_what_the_search_finds(name):
    assert guide_of(hp.load_rules(name)).file == hp.strategy(name).file


@pytest.mark.parametrize("name", ["pai-gow", "pai-gow-banking", "pai-gow-ez"])
def test_a_pai_gow_card_sets_as_its_file_does(name):
    guide, random = guide_of(hp.load_rules(name)), Random(1)
    way = hp.load_house_way(SHIPPED / f"{name.removesuffix('-banking')}.toml")
    assert len(guide.card.rules) == len(way.rules) > len(hp.load_house_way("classic").rules)
    for _ in range(50):
        cards = " ".join(map(str, random.sample(hp.PAI_GOW_DECK, 7)))
        number, rule, decision = guide.follow(known(cards))
        setting = hp.house_way(cards, way)
        assert (way.rules[number - 1].name, rule) == (setting.rule, guide.card.rules[number - 1])
        assert decision.picked == tuple(map(str, setting.front))


def test_against_another_way_the_card_is_the_dealers():
    guide = guide_of(hp.load_rules("pai-gow", house_way="foxwoods"))
    assert len(guide.card.rules) == len(hp.load_house_way("foxwoods").rules)


@pytest.mark.parametrize(
    ("dealer", "number"),
    [
        ("Qd 9c 3d 3h 2s 6c 7h", 1),
        ("Qd 9c 3d 3h 3s 6c 7h", 2),
        ("Ad Ac 3d 3h 3s 6c 7h", None),
        ("Qd Jc Ad 3h 2s 6c 7h", None),
    ],
)
def test_face_up_the_rule_is_the_result_that_can_be_had(dealer, number):
    guide = guide_of(hp.load_rules("pai-gow-face-up"))
    assert guide.follow(known("As Kh 8s 8d 5c 4d 2h", dealer)).number == number
