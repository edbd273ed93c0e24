"""Random legal and illegal play in every family, with the promises checked after each step."""

import json
import re
from collections import Counter
from dataclasses import fields

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from housepoker.cards import PAI_GOW_DECK
from housepoker.errors import HousePokerError
from housepoker.rules import family_names, load_rules, preset_names
from housepoker.table import (
    AddChip,
    Bet,
    Deal,
    Exchange,
    Leave,
    RoundHistory,
    SeededDeck,
    SetHand,
    Table,
    Transfer,
    action_from_json,
    action_kinds,
    event_from_json,
    events_for,
)
from tests.families import HIGH_CARD, TWO_STREETS
from tests.families.two_streets.play import Play
from tests.marks import slow_but

CARDS = [str(card) for card in PAI_GOW_DECK]
GAMES = {name: load_rules(name) for name in preset_names()} | {
    "shared-boxes": load_rules(
        "five-card-poker",
        seats=3,
        jackpot=load_rules("caribbean-stud").to_dict()["jackpot"]
        | {
            "fold_forfeits": False,
            "meter_shares": {"two_pair": "100%", "three_of_a_kind": "10%"},
            "fixed_prizes": {"pair": 2000},
        },
    ),
    "each-win": load_rules("pai-gow-banking", banker_commission="each_win", commission_step="0.25"),
    "six-seats": load_rules("pai-gow-banking", seats=6, foul="loses"),
    "fouls-reset": load_rules("pai-gow-banking", foul="house-way"),
    "seven-boxes": load_rules("five-card-poker", seats=7, table_boxes=7, paytable={"pair": "4:3"}),
    "high-card": HIGH_CARD,
    "two-streets": TWO_STREETS,
}
EVERYDAY = "shared-boxes", "each-win", "ultimate-texas-holdem", "high-card", "two-streets"
numbers = st.integers(0, 10_000)
wild_actions = st.one_of(
    st.builds(
        lambda kind, **given: kind(**given),
        st.sampled_from([Bet, AddChip]),
        cents=st.sampled_from([-500, 0, 1, 100, 510, 2500, 10**4, 10**9, 5.5, float("nan"), "5"]),
        wager=st.sampled_from(["ante", "ante", "progressive", "bonus", "fortune", "raise"]),
        box=st.sampled_from([None, None, 0, 1, 2, 5, 6]),
    ),
    st.sampled_from(CARDS).map(Exchange),
    st.lists(st.sampled_from(CARDS), min_size=2, max_size=2, unique=True).map(SetHand),
    st.integers(0, 5).map(Play),
    st.sampled_from(
        [kind() for kind in action_kinds().values() if all(f.default is None for f in fields(kind))]
    ),
)


def cards_in(document):
    return set(re.findall(r"\b(?:[2-9TJQKA][cdhs]|Jk)\b", json.dumps(document)))


class RandomPlay(RuleBasedStateMachine):
    """Keeps a ledger of its own from the transfers alone, as a host would."""

    def __init__(self, rules, tally):
        super().__init__()
        self.rules, self.tally = rules, tally

    @initialize(seed=numbers)
    def open_table(self, seed):
        rules = self.rules
        self.table = Table(rules, deck=SeededDeck(seed))
        self.ledger = Counter()
        self.brought = Counter()
        self.currencies = {}
        if meter := self.table.meter:
            meter.set_rate("GBP", "0.87")
            self.ledger["meter", meter.currency] = self.brought[meter.currency] = meter.cents
        for seat in range(1, min(rules.seats, 3) + 1):
            self.sit(seat - 1, 100_000, foreign=seat == 2 and not rules.player_banking)

    def attempt(self, call):
        before = self.table.save(with_rules=False)
        try:
            events = call()
        except HousePokerError as error:
            refusal = str(error)
        else:
            self.book(events)
            return True
        assert len(refusal) > 10
        assert self.table.save(with_rules=False) == before
        self.tally["refused"] += 1
        return False

    def book(self, events):
        for event in events:
            assert event_from_json(json.dumps(event.to_json())) == event
            if isinstance(event, Transfer):
                assert type(event.cents) is int
                assert event.cents > 0
                self.ledger[event.source, event.currency] -= event.cents
                self.ledger[event.target, event.currency] += event.cents
                assert event.source == "house" or self.ledger[event.source, event.currency] >= 0
            elif event.type == "round_ended":
                history = self.table.history[-1]
                assert RoundHistory.from_json(json.dumps(history.to_json())) == history
                self.tally["rounds"] += 1
                self.tally["banked"] += history.round.banker is not None
        for seat in [None, *self.table.players]:
            sent = [event.to_json() for event in events_for(events, seat)]
            assert cards_in(sent) <= self.may_see(seat)

    def may_see(self, seat):
        round_ = self.table.save(with_rules=False)["state"].get("round")
        if not round_:
            return set()
        settled, layout = round_.get("status") == "settled", self.table.view().layout
        dealer, board, street = round_["dealer"], round_.get("board", []), round_.get("street", 0)
        seen = {*dealer[len(dealer) - layout.dealer_shows :], *board[: layout.streets[street]]}
        if settled:
            seen |= {*dealer, *board}
        earlier_decided = True
        for hand in round_["hands"]:
            if settled and hand["decision"] != "fold":
                seen |= set(hand["cards"])
            if hand["player"] == self.table.players.get(seat):
                if earlier_decided or street:
                    seen |= {*hand["cards"], *hand["dealt"]}
                earlier_decided = "decision" in hand
        return seen

    def pick(self, seats, number):
        return list(seats)[number % len(seats)] if seats else 1

    @rule(number=numbers, cents=st.sampled_from([0, 390, 1500, 100_000]), foreign=st.booleans())
    def sit(self, number, cents, foreign):
        seat, player = number % self.rules.seats + 1, f"player {len(self.currencies)}"
        currency = "GBP" if foreign else self.table.meter.currency if self.table.meter else "USD"
        if self.attempt(
            lambda: self.table.sit(seat, player, balance_cents=cents, currency=currency)
        ):
            self.currencies[player] = currency
            self.ledger[f"wallet:{player}", currency] += cents
            self.brought[currency] += cents

    @rule(who=numbers, which=numbers)
    def any_legal_action(self, who, which):
        if self.table.players:
            seat = self.pick(self.table.players, who)
            if choices := self.table.view(seat).choices:
                action = action_from_json(self.pick(choices, which).action)
                assert self.attempt(lambda: self.table.apply(seat, action))

    @rule(picks=st.lists(numbers, min_size=3, max_size=8))
    def play_on(self, picks):
        for number in picks:
            if not self.table.waiting.seats:
                return
            seat = self.pick(self.table.waiting.seats, number)
            legal = [action for action in self.table.legal_actions(seat) if action != Leave()]
            if self.table.phase == "betting":
                bets = [action for action in legal if isinstance(action, Bet)]
                legal = [Deal()] if Deal() in legal and number % 3 != 1 else bets or legal
            action = self.pick(legal, number // 3)
            assert self.attempt(lambda: self.table.apply(seat, action))  # noqa: B023

    @rule(seat=st.integers(0, 6), action=wild_actions)
    def any_action(self, seat, action):
        seat = self.pick(self.table.players, seat) if seat % 6 else seat
        allowed = self.attempt(lambda: self.table.check(seat, action) or [])
        assert self.attempt(lambda: self.table.apply(seat, action)) == allowed

    @rule(who=numbers)
    def time_runs_out(self, who):
        seat = self.pick(self.table.players, who)
        waited_for, turn = seat in self.table.waiting.seats, self.table.waiting.turn
        assert self.attempt(lambda: self.table.act_for(seat)) == waited_for
        assert seat not in self.table.waiting.seats or self.table.waiting.turn != turn

    @rule(who=numbers, blame=st.booleans())
    def void(self, who, blame):
        offenders = [self.pick(self.table.players, who)] if blame else []
        self.attempt(lambda: self.table.void(offenders))

    @rule(who=numbers, cents=st.sampled_from([0, 700, 100_000]))
    def wallet_changes_elsewhere(self, who, cents):
        if players := self.table.players:
            seat = self.pick(players, who)
            currency, change = (
                self.currencies[players[seat]],
                cents - self.table.balance_cents(seat),
            )
            self.table.set_balance(seat, cents=cents)
            self.ledger[f"wallet:{players[seat]}", currency] += change
            self.brought[currency] += change

    @rule(with_rules=st.booleans())
    def save_and_restore(self, with_rules):
        saved = self.table.save(with_rules=with_rules)
        text = json.dumps(saved, sort_keys=True)
        restored = Table.restore(text, rules=None if with_rules else self.rules)
        assert restored.save(with_rules=with_rules) == saved
        for seat in self.table.players:
            assert restored.view(seat) == self.table.view(seat)
        self.table = restored

    @invariant()
    def money_is_conserved(self):
        table, view = self.table, self.table.view()
        held = Counter({("house", code): cents for code, cents in table.house_cents.items()})
        if table.meter:
            held["meter", table.meter.currency] = table.meter.cents
        for seat in view.seats:
            player = table.players[seat.seat]
            assert table.balance_cents(seat.seat) >= 0
            held[f"wallet:{player}", seat.currency] = table.balance_cents(seat.seat)
            held[f"stakes:{player}", seat.currency] = sum(stake.cents for stake in seat.stakes)
        for hand in view.round.hands if view.round and view.round.status == "in_play" else ():
            player = table.players[hand.seat]
            if hand.seat == view.round.banker:
                held[f"cover:{player}", hand.currency] = view.round.cover_cents
            else:
                held[f"stakes:{player}", hand.currency] += sum(hand.stakes_cents.values())
        for player in self.currencies.keys() - table.players.values():
            wallet = f"wallet:{player}", self.currencies[player]
            held[wallet] = self.ledger[wallet]
        assert held == self.ledger
        for currency, cents in self.brought.items():
            assert sum(amount for (_, code), amount in held.items() if code == currency) == cents

    @invariant()
    def no_view_holds_a_hidden_card(self):
        for seat in [None, *self.table.players]:
            assert cards_in(self.table.view(seat).to_json()) <= self.may_see(seat)

    @invariant()
    def a_view_offers_just_the_legal_actions(self):
        for seat in self.table.players:
            offered = [choice.action for choice in self.table.view(seat).choices]
            assert offered == [action.to_json() for action in self.table.legal_actions(seat)]

    @invariant()
    def the_table_is_never_stuck(self):
        idle = all(seat.status == "out" for seat in self.table.view().seats)
        assert self.table.waiting.seats or (idle and self.table.phase == "betting")


def play(game, examples):
    tally = Counter()
    options = settings(max_examples=examples, stateful_step_count=40)
    run_state_machine_as_test(lambda: RandomPlay(GAMES[game], tally), settings=options)
    assert tally["rounds"] > 0
    assert tally["refused"] > 0
    return tally


def test_every_family_is_played():
    assert {rules.family for rules in map(GAMES.get, EVERYDAY)} == set(family_names())


def test_what_the_presets_deal_face_up():
    """The check for hidden cards goes by the layout, so the layouts are checked here."""
    shown = {name: Table(name).view().layout.dealer_shows for name in preset_names()}
    one_up = ("caribbean-poker", "caribbean-stud", "five-card-poker", "four-card-poker")
    assert {name: count for name, count in shown.items() if count} == {
        "oasis-poker": 1,
        "pai-gow-face-up": 7,
        **dict.fromkeys(one_up, 1),
    }
    boards = {name: Table(name).view().layout.streets for name in preset_names()}
    assert {name: streets for name, streets in boards.items() if any(streets)} == {
        "casino-holdem": (3,),
        "let-it-ride": (0, 1),
        "mississippi-stud": (0, 1, 2),
        "ultimate-texas-holdem": (0, 3, 5),
    }


@pytest.mark.parametrize("game", slow_but(GAMES, *EVERYDAY))
def test_random_play(game):
    play(game, 6)


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", GAMES)
def test_long_random_play(game):
    tally = play(game, 100)
    assert (tally["banked"] > 0) == GAMES[game].player_banking
