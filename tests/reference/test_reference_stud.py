from fractions import Fraction

import pytest

from housepoker import reference
from housepoker.reference import JackpotRules, JackpotSeat, settle_jackpot, settle_stud

ROYAL, OTHER_ROYAL = "Ah Kh Qh Jh Th", "Ac Kc Qc Jc Tc"
STEEL_WHEEL, STRAIGHT_FLUSH = "Ad 2d 3d 4d 5d", "9s 8s 7s 6s 5s"
FULL_HOUSE, FLUSH, NOTHING = "9c 9d 9h 4c 4h", "Qh 8h 6h 5h 2h", "Jh 8d 6c 5h 2c"
ACE_KING, ACE_QUEEN = "As Kd 7c 3s 2s", "As Qd Jc 9h 7s"
SEED = 500_000


@pytest.mark.parametrize(
    ("player", "dealer", "options", "net"),
    [
        (FULL_HOUSE, ACE_KING, {}, 150_00),
        (ROYAL, ACE_KING, {}, 2010_00),
        (STEEL_WHEEL, ACE_KING, {}, 1010_00),
        ("Ah Kh 8c 3d 2d", ACE_KING, {}, 30_00),
        ("Ah Kh 7d 3d 2d", ACE_KING, {}, 0),
        (NOTHING, ACE_KING, {}, -30_00),
        (NOTHING, "3c 3d 4s 7s 9s", {}, -30_00),
        (NOTHING, ACE_QUEEN, {}, 10_00),
        (ROYAL, ACE_QUEEN, {}, 10_00),
        (ROYAL, ACE_QUEEN, {"raised": False}, -10_00),
        (ROYAL, ACE_KING, {"paytable": {"royal_flush": 200}}, 4010_00),
        (ROYAL, ACE_KING, {"max_payout": 500_00}, 500_00),
        (ROYAL, ACE_KING, {"max_payout": 500_00, "exchanged": True}, 490_00),
        (NOTHING, ACE_KING, {"raised": False, "exchanged": True}, -20_00),
    ],
)
def test_ante_and_raise(player, dealer, options, net):
    assert settle_stud(player, dealer, 10_00, **options) == net


def test_a_card_in_both_hands_is_named():
    with pytest.raises(ValueError, match="As"):
        settle_stud(ACE_QUEEN, ACE_KING, 100)


@pytest.mark.parametrize(
    ("strategy", "cards", "upcard", "raised"),
    [
        ("basic", "2c 2d 5h 7s 9c", "Ah", True),
        ("basic", "Ac Qd Jh 9s 8c", "9h", False),
        ("basic", "Ac Kd 7h 4s 2c", "7d", True),
        ("basic", "Ac Kd 7h 4s 2c", "3d", False),
        ("basic", "Ac Kd Jh 4s 2c", "Kh", True),
        ("basic", "Ac Kd Qh 4s 2c", "Ah", True),
        ("basic", "Ac Kd Th 9s 8c", "Ah", False),
        ("basic", "Ac Kd Qh 8s 2c", "7h", True),
        ("basic", "Ac Kd Qh 8s 2c", "9h", False),
        ("ace-king-jack-8-3", "Ac Kd Jh 8s 3c", "2h", True),
        ("ace-king-jack-8-3", "Ac Kd Jh 8s 2c", "2h", False),
        ("pair-or-better", "Ac Kd Qh Js 9c", "2h", False),
        ("pair-or-better", "2c 2d 3h 4s 5c", "Ah", True),
        ("always-raise", NOTHING, "Ah", True),
    ],
)
def test_strategies(strategy, cards, upcard, raised):
    assert reference.raises(cards, upcard, strategy) is raised


def test_the_bonus_bet():
    assert reference.settle_bonus(FULL_HOUSE, 200) == 300_00
    assert reference.settle_bonus("9c 9d 4h 4c Ah", 200) == -200


def test_the_balance_must_cover_an_exchange_and_the_raise():
    assert not reference.may_ante(39_00, 10_00)
    assert reference.may_ante(40_00, 10_00)
    assert not reference.may_ante(40_00, 10_00, other_stakes=1_00)
    assert reference.may_exchange(30_00, 10_00)
    assert not reference.may_exchange(29_99, 10_00)


def test_no_fraction_of_a_contribution_is_lost():
    result = settle_jackpot(SEED, [JackpotSeat(NOTHING, bet=101), JackpotSeat(ROYAL, bet=0)])
    assert result == ((0, 0), SEED + Fraction(303, 4), 0)


def test_fixed_prizes_come_first_then_straight_flushes_then_royals():
    hands = [ROYAL, STEEL_WHEEL, OTHER_ROYAL, STRAIGHT_FLUSH, FULL_HOUSE]
    result = settle_jackpot(2_009_636, [JackpotSeat(hand) for hand in hands])
    # 2,010,011 less the full house is 2,000,011; two tenths leave 1,620,009, with an odd cent.
    assert result == ((810_004, 200_001, 810_004, 180_001, 10_000), SEED, SEED - 1)


def test_the_house_tops_up_after_each_prize():
    result = settle_jackpot(SEED, [JackpotSeat(STEEL_WHEEL), JackpotSeat(FLUSH)])
    assert result == ((50_000, 5_000), SEED, 55_000 - 150)


@pytest.mark.parametrize(
    ("meter", "seat", "options", "result"),
    [
        (SEED, JackpotSeat(FLUSH, folded=True), {}, ((0,), SEED + 75, 0)),
        (SEED, JackpotSeat(FLUSH, folded=True), {"fold_forfeits": False}, ((5000,), SEED, 4925)),
        (SEED, JackpotSeat(FLUSH), {"fixed_from_meter": False}, ((5000,), SEED + 75, 5000)),
        (SEED, JackpotSeat(FLUSH), {"top_up": False}, ((5000,), SEED - 4925, 0)),
        (25, JackpotSeat(FLUSH), {"top_up": False}, ((5000,), 0, 4900)),
        (25, JackpotSeat(ROYAL), {"top_up": False}, ((100,), SEED, SEED)),
        (SEED, JackpotSeat(NOTHING), {"contribution": Fraction(1, 2)}, ((0,), SEED + 50, 0)),
        (SEED, JackpotSeat(ROYAL, rate=Fraction(4, 5)), {}, ((625_075,), SEED, SEED)),
    ],
)
def test_jackpot_options(meter, seat, options, result):
    assert settle_jackpot(meter, [seat], JackpotRules(**options)) == result
