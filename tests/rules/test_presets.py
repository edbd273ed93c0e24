import subprocess
import sys
from fractions import Fraction

import pytest

from housepoker.rules import describe, load_rules, preset_names
from housepoker.rules.loading import PRESETS, other_shelves


def tiers(rules):
    return [(tier.minimum_cents // 100, tier.maximum_cents // 100) for tier in rules.limits]


@pytest.mark.parametrize(
    ("name", "seats", "limits", "cap"),
    [
        ("caribbean-poker", 5, [(1, 100), (5, 500)], 2_500_000),
        ("caribbean-stud", 1, [(1, 100)], None),
        ("five-card-poker", 1, [(1, 100)], 2_500_000),
    ],
)
def test_stud_presets(name, seats, limits, cap):
    rules = load_rules(name)
    assert (rules.name, rules.family, rules.ranking.name) == (name, "stud", "standard")
    assert (rules.seats, tiers(rules), rules.max_payout_cents) == (seats, limits, cap)
    assert list(rules.paytable.values()) == [100, 50, 20, 7, 5, 4, 3, 2, 1, 1]


@pytest.mark.parametrize(
    ("name", "currency"), [("caribbean-poker", None), ("caribbean-stud", "EUR")]
)
def test_the_progressive(name, currency):
    rules = load_rules(name)
    jackpot = rules.jackpot
    assert (rules.exchange, rules.bonus, rules.boxes) == (None, None, 1)
    assert (jackpot.bet_cents, jackpot.seed_cents, jackpot.currency) == (100, 500_000, currency)
    assert jackpot.contribution == Fraction(3, 4)
    assert jackpot.meter_shares == {"royal_flush": 1, "straight_flush": Fraction(1, 10)}
    assert jackpot.fixed_prizes == {"four_of_a_kind": 500, "full_house": 100, "flush": 50}
    assert (jackpot.fold_forfeits, jackpot.prizes_from_meter, jackpot.top_up) == (True,) * 3


def test_five_card_poker():
    rules = load_rules("five-card-poker")
    assert (rules.boxes, rules.table_boxes, rules.exchange.fee_antes) == (2, 5, 1)
    assert rules.jackpot is None
    assert [c in rules.bonus.limits for c in (99, 100, 2500, 2501)] == [False, True, True, False]
    assert list(rules.bonus.paytable.values()) == [5000, 2000, 500, 150, 100, 50, 7]


@pytest.mark.parametrize(
    ("name", "seats", "percent", "banking", "face_up", "push"),
    [
        ("pai-gow", 1, 5, False, False, None),
        ("pai-gow-banking", 5, 5, True, False, None),
        ("pai-gow-face-up", 1, 0, False, True, "A"),
        ("pai-gow-ez", 1, 0, False, False, "Q"),
    ],
)
def test_pai_gow_presets(name, seats, percent, banking, face_up, push):
    rules = load_rules(name)
    assert (rules.seats, rules.commission * 100, rules.player_banking) == (seats, percent, banking)
    assert (rules.dealer_face_up, rules.push_on_dealer_high) == (face_up, push)
    assert tiers(rules) == [(5, 100), (25, 500), (50, 1000)]
    assert (rules.minimum_cents, rules.maximum_cents) == (500, 10_000)
    assert (rules.commission_step_cents, rules.banker_commission) == (None, "net")
    assert (rules.ranking.wheel, rules.ranking.joker_in_flush) == ("second", "highest")
    assert rules.way.name == "classic"
    assert list(rules.fortune.paytable.values()) == [8000, 2000, 1000, 400, 150, 50, 25, 5, 4, 3, 2]
    assert rules.fortune.envy_threshold_cents == 500
    envy = [cents // 100 for cents in rules.fortune.envy_cents.values()]
    assert envy == [5000, 1000, 500, 250, 50, 20, 5]
    assert list(rules.insurance.paytable.values()) == [100, 25, 15, 7, 5, 3]


def test_every_shipped_file_gives_its_format():
    folders = [shelf.folder for shelf in (PRESETS, *other_shelves())]
    texts = [file.read_text() for folder in folders for file in folder.glob("*.toml")]
    assert len(texts) == 18
    assert all({"format = 1", "format = 2"} & {*text.splitlines()} for text in texts)


def test_presets_are_cached_in_any_spelling():
    assert load_rules("Pai_Gow") is load_rules("pai gow") is load_rules("pai-gow")


def test_loading_imports_nothing_heavy():
    script = (
        "import sys; from housepoker.rules import load_rules; load_rules('pai-gow').way;"
        "print(*{'numpy', 'pydantic', 'rich', 'tomli_w'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


@pytest.mark.parametrize("name", preset_names())
def test_descriptions_are_whole_sentences_and_even_tables(name):
    for section in describe(name):
        assert all(text[0] == text[0].upper() and text.endswith(".") for text in section.sentences)
        assert all(len(row) == len(view.headings) for view in section.tables for row in view.rows)


@pytest.mark.parametrize(
    ("game", "change", "words"),
    [
        ("caribbean-stud", {"max_payout": 1234.5}, "at most 1,234.50"),
        ("caribbean-stud", {"paytable": {"flush": 6}}, "('Flush', '6 to 1')"),
        ("caribbean-stud", {"paytable": {"pair": 0}}, "('Pair', 'push')"),
        ("caribbean-stud", {"exchange": {"fee": 2}}, "a fee of 2 antes"),
        ("caribbean-stud", {"boxes": 3, "table_boxes": 4}, "up to 3 of 4 boxes"),
        ("caribbean-stud", {"jackpot": {"fold_forfeits": False}}, "whatever the player then does"),
        ("caribbean-stud", {"jackpot": {"contribution": "62.5%"}}, "62.5% of each bet"),
        ("caribbean-stud", {"jackpot": {"prizes_from_meter": False}}, "house pays the fixed"),
        ("pai-gow", {"commission": 0}, "no commission"),
        ("pai-gow", {"commission_step": 0.25}, "up to a multiple of 0.25"),
        ("pai-gow", {"wheel": "lowest"}, "the lowest straight"),
        ("pai-gow", {"joker_in_flush": "ace"}, "In a flush the joker is an ace"),
        ("pai-gow", {"push_on_dealer_high": 10}, "exactly ten high"),
        ("pai-gow", {"dealer_face_up": True}, "sets first"),
        ("pai-gow", {"house_way": "trump-plaza"}, "highest pair 2; singles K and A"),
        ("pai-gow-banking", {"banker_commission": "each win"}, "commission on each win"),
    ],
)
def test_the_description_follows_the_rules(game, change, words):
    assert words not in str(describe(game))
    assert words in str(describe(load_rules(game, **change)))
