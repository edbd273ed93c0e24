import pytest

from housepoker.errors import InputError
from housepoker.families.pai_gow.payouts import commission, pai_gow_net
from housepoker.families.stud.payouts import STUD_OUTCOMES, stud_net
from housepoker.rules import load_rules


def test_every_stud_outcome_has_its_published_price():
    rules = load_rules("caribbean-stud")
    prices = [stud_net(rules, outcome, 1) for outcome in STUD_OUTCOMES]
    assert prices == [-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]


def test_the_cap_limits_wins_and_never_losses():
    rules = load_rules("caribbean-stud", max_payout=5)
    outcomes = ("win_pair", "dealer_does_not_qualify", "dealer_wins")
    assert [stud_net(rules, outcome, 1000) for outcome in outcomes] == [500, 500, -3000]


@pytest.mark.parametrize(
    ("step", "stake", "won"),
    [(False, 700, 665), (False, 510, 485), ("0.25", 700, 650), ("0.25", 500, 475), (10, 500, 0)],
)
def test_commission_and_its_rounding(step, stake, won):
    rules = load_rules("pai-gow", commission_step=step)
    assert [pai_gow_net(rules, o, stake) for o in ("win", "push", "loss")] == [won, 0, -stake]
    assert commission(rules, -stake) == 0


def test_an_unknown_outcome_is_named():
    with pytest.raises(InputError, match="did you mean 'win_flush'"):
        stud_net(load_rules("caribbean-stud"), "win_flsh", 1)
    with pytest.raises(InputError, match="unknown outcome 'tie'"):
        pai_gow_net(load_rules("pai-gow"), "tie", 1)
