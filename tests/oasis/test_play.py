"""Exchanging several cards: the rules, the table, rulings, and what else takes a game."""

from collections import Counter
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import housepoker as hp
from housepoker import reference
from housepoker.rules import describe, rules_from_dict
from housepoker.server.trainer.reviews import Played, review_of
from housepoker.table import (
    Exchange,
    Fold,
    FundsError,
    Raise,
    RoundHistory,
    SeededDeck,
    StackedDeck,
    Table,
    action_from_json,
    basic,
    stack,
)
from tests.analysis.test_report import OFFICE, beside, recalculated
from tests.marks import slow
from tests.table.helpers import bet, net, play, seated
from tests.table.test_against_reference import deals, units

JUNK, DEALER, DRAWS = "Jh 9c 7d 4s 2c", "Ac Qd Qh 9s 2d", "Kh Kd Ks 4c 4d"


def with_fees(fees, **keys):
    return hp.load_rules("oasis-poker", exchange={"fees": fees}, **keys)


def dealt(game="oasis-poker", **options):
    table = seated(game, deck=StackedDeck(stack(JUNK, dealer=DEALER, draws=DRAWS)), **options)
    bet(table, 10)
    return table


def test_the_preset():
    rules = hp.load_rules("Oasis Poker")
    assert (rules.name, rules.seats, rules.boxes) == ("oasis-poker", 4, 1)
    assert (rules.max_payout_cents, rules.all_side_bets) == (None, {})
    assert (rules.exchange.fees, rules.exchange.five_forces_raise) == ((1, 2, 3, 2, 1), True)
    assert "for a fee of 1, 2, 3, 2 or 1 antes" in " ".join(str(describe(rules)).split())


@pytest.mark.parametrize("fees", [[1, 1.5], "1-1.5", ["1", "1.50"], (1, Fraction(3, 2))])
def test_fees_are_read_and_written(fees, tmp_path):
    rules = with_fees(fees)
    assert rules.exchange.fees == (1, Fraction(3, 2))
    (path := tmp_path / "game.toml").write_text(rules.to_toml())
    assert hp.load_rules(path) == rules_from_dict(rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"exchange": {"fees": []}}, "1 to 5 fees"),
        ({"exchange": {"fees": [1] * 6}}, "1 to 5 fees"),
        ({"exchange": {"fees": [1, -1]}}, "from 0 to 100 antes"),
        ({"exchange": {"fees": [1, True]}}, "from 0 to 100 antes"),
        ({"exchange": {"fees": [1, float("nan")]}}, "from 0 to 100 antes"),
        ({"exchange": {"fees": [1.125]}}, "two decimals"),
        ({"exchange": {"fee": 2}}, "no effect beside fees"),
        ({"seats": 5}, "cards for 4 hands"),
        ({"table_boxes": 5}, "cards for 4 hands"),
        ({"seats": 7, "exchange": {"fees": [1, 2]}}, "cards for 6 hands"),
    ],
)
def test_bad_rules_are_refused(keys, message):
    with pytest.raises(hp.RulesError, match=message):
        hp.load_rules("oasis-poker", **keys)


@given(
    deals(3, 5),
    st.integers(100, 10_000),
    st.sets(st.integers(0, 4)),
    st.booleans(),
    st.sampled_from([reference.OASIS_FEES, (0, Fraction(3, 2), Fraction(7, 4), 4, 5)]),
)
def test_the_table_and_settle_against_the_reference(hands, ante, places, raised, fees):
    player, dealer, stock = hands
    rules, discard = with_fees(fees), [player[place] for place in places]
    drawn, raised = stock[: len(discard)], raised or len(discard) == 5
    held = [card for card in player if card not in discard] + drawn
    terms = {"raised": raised, "exchanged": len(discard), "fees": fees, "five_forces_raise": True}
    expected = reference.settle_stud(held, dealer, ante, **terms)

    table = seated(rules, deck=StackedDeck(stack(player, dealer=dealer, draws=stock)))
    bet(table, units(ante))
    play(table, *([Exchange(discard)] if discard else []), Raise() if raised else Fold())
    assert net(table) == expected
    (history,) = table.history
    assert RoundHistory.from_json(history.to_json()) == history
    cards = {"discard": discard, "draw": drawn} if discard else {}
    ruling = hp.settle(
        rules, player=player, dealer=dealer, ante=units(ante), fold=not raised, **cards
    )
    assert ruling.net_cents == expected


def test_every_discard_is_offered_at_its_fee():
    choices = [each for each in dealt().view(1).choices if each.action["type"] == "exchange"]
    assert Counter((len(each.cards), each.cost_cents) for each in choices) == {
        (1, 1000): 5,
        (2, 2000): 10,
        (3, 3000): 10,
        (4, 2000): 5,
        (5, 1000): 1,
    }
    assert all(action_from_json(each.action).picked == each.cards for each in choices)


def test_five_cards_force_the_raise_even_after_a_restore():
    table = dealt()
    play(table, Exchange(JUNK))
    table = Table.restore(table.save())
    assert [choice.action["type"] for choice in table.view(1).choices].count("fold") == 0
    with pytest.raises(hp.InputError, match="forces the raise"):
        play(table, Fold())
    with pytest.raises(hp.HousePokerError, match="cannot exchange now"):
        play(table, Exchange("Kh"))
    play(table, Raise())
    assert net(table) == 1000 + 7 * 2000 - 1000
    with pytest.raises(hp.InputError, match="forces the raise"):
        hp.settle("oasis-poker", player=JUNK, dealer=DEALER, discard=JUNK, draw=DRAWS, fold=True)


@pytest.mark.parametrize("strategy", [None, basic])
def test_an_absent_seat_raises_its_five_new_cards(strategy):
    table = seated("oasis-poker", deck=StackedDeck(stack(DRAWS, dealer=DEALER, draws=JUNK)))
    bet(table, 10)
    play(table, Exchange(DRAWS))
    table.act_for(1, strategy)
    assert net(table) == -4000


def test_a_discard_needs_its_fee_and_the_raise():
    table = dealt(balance=5000)
    sizes = {len(choice.cards) for choice in table.view(1).choices}
    assert sizes - {0} == {
        n for n in range(1, 6) if reference.may_exchange(40, 10, n, (1, 2, 3, 2, 1))
    }
    with pytest.raises(FundsError, match=r"50\.00 is needed"):
        play(table, Exchange("7d 4s 2c"))


def test_a_hint_is_the_best_discard_that_can_be_paid_for():
    rules = with_fees([1, 0, 0, 0, 0.01], max_payout=False)
    assert len(dealt(rules).hint(1).picked) > 1
    dear_pair = with_fees([0, 0.01])
    assert len(dealt(dear_pair).hint(1).picked) == 2
    assert len(dealt(dear_pair, balance=3000).hint(1).picked) == 1


@pytest.mark.parametrize(
    ("cards", "message"),
    [("7d 4s 2c", "at most 2 cards"), ("7d 7d", "7d"), ("7d As", "As is not in"), ("", "a card")],
)
def test_bad_discards(cards, message):
    with pytest.raises(hp.CardError, match=message):
        play(dealt(with_fees([1, 2])), Exchange(cards))


def test_a_ruling_needs_a_card_for_each_discard():
    with pytest.raises(hp.CardError, match="the cards drawn"):
        hp.settle("oasis-poker", player=JUNK, dealer=DEALER, discard="4s 2c", draw="Kh")


def test_a_full_table_can_exchange_every_card_unseen():
    seats = (1, 2, 3, 4)
    table = seated("oasis-poker", seats=seats, deck=SeededDeck(3))
    for seat in seats:
        bet(table, 10, seat)
    given_up = set()
    for seat in seats:
        assert not any(repr(card) in repr(table.view(seat)) for card in given_up)
        cards = table.view(seat).hand.held.cards
        play(table, Exchange(cards), Raise(), seat=seat)
        given_up.update(cards)
    round_ = table.history[-1].round
    shown = {card for hand in round_.hands for card in hand.cards}
    assert len(shown | given_up | {*round_.dealer}) == 45


def test_the_coach_reviews_a_discard_given_in_any_order():
    table = dealt()
    play(table, Exchange("2c 9c 4s"), Raise())
    first, second = review_of(Played(table.history[-1], "ann")).decisions
    assert (first.chosen["card"], first.best["card"]) == ("9c 4s 2c", JUNK)
    assert (first.cost > 2, second.cost) == (True, 0)


@pytest.mark.parametrize(("fees", "most"), [([1, 1], 2), slow("1-2-3-2-1", 5)], ids=str)
def test_the_table_plays_the_simulators_deals_to_its_total(fees, most):
    """The side bet is on the losing hand, as it is after the exchange."""
    beaten = {"limits": [1, 1], "cards": "loser", "lines": {"pair": {"hand": "pair", "pays": 3}}}
    rules, rounds = with_fees(fees, side_bets={"beaten": beaten}), 60
    rows = [[str(hp.Card(code)) for code in row] for row in hp.deal(rules, rounds, 5)]
    stacks = (stack(row[:5], dealer=row[5:10], draws=row[10:]) for row in rows)
    table = seated(rules, deck=StackedDeck(*stacks))
    for _ in range(rounds):
        bet(table, "5.10", beaten=1)
        table.act_for(1)
    simulated = hp.simulate(rules, rounds, 5, ante="5.10", side_bets="beaten")
    assert net(table) == simulated.net_cents
    assert any(count for name, count in simulated.outcomes.items() if name.endswith(f"of_{most}"))


def test_threads_and_instruction_sets_change_no_count():
    rules = with_fees([1, 2], boxes=2, table_boxes=2)
    runs = [
        hp.simulate(rules, 70_000, 1, boxes=2, threads=threads, simd=simd).outcomes
        for threads, simd in ((1, hp.SIMD[0]), (2, hp.SIMD[-1]))
    ]
    assert runs[0] == runs[1]
    assert sum(runs[0].values()) == 140_000


def test_a_bankroll_need_not_cover_discards_that_are_never_made():
    summary = dict(hp.bankroll(with_fees([1, 2]), rounds=10).summary())
    assert "4.00" in summary["Ruin"]


@pytest.mark.exhaustive
@pytest.mark.skipif(not OFFICE, reason="needs LibreOffice")
def test_a_workbook_takes_each_fee_off_as_the_table_does(tmp_path):
    rules = with_fees([1, 1.5])
    hp.report(rules, tmp_path / "book.xlsx", ante="1.01")
    done = recalculated(tmp_path, {"book": {}})
    sheet = openpyxl.load_workbook(done["book"], data_only=True)["Main bet"]
    edge = hp.analyze(rules, ante="1.01").house_edge
    assert beside(sheet, "House edge").value == pytest.approx(edge, rel=1e-9)


def test_what_has_actions_for_one_card_only_says_so(cli):
    with pytest.raises(hp.InputError, match="up to 5 cards"):
        hp.score_strategy("oasis-poker", lambda hands, _: [True] * len(hands), 10, 1)
    assert "has no strategy chart" in cli("analyze", "oasis-poker", "--chart").err
