"""Whole rounds through the table, against the independent reference."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from housepoker import reference
from housepoker.rules import load_rules
from housepoker.table import (
    AcceptBank,
    Bet,
    Deal,
    Exchange,
    Fold,
    FundsError,
    Meter,
    Raise,
    SeededDeck,
    SetHand,
    SetHouseWay,
    StackedDeck,
    basic,
    stack,
)
from tests.table.helpers import NAMES, START, bet, net, play, seated

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
RARE_STUD = [
    *("As Ks Qs Js Ts", "Ah Kh Qh Jh Th", "9s 8s 7s 6s 5s", "Ad 2d 3d 4d 5d", "9h 8h 7h 6h 5h"),
    *("Kc Jc 8c 6c 5c", "2s 2h 2c 3s 3h", "4s 4h 4c 4d 3c"),
]


@st.composite
def deals(draw, hands, size, joker=False):
    """Some come from a short deck, so that strong hands and copies are common."""
    ranks = draw(st.sampled_from([13, 13, 9, 7, 5, 4]))
    cards = DECK[-max(4 * ranks, hands * size) :] + ["Jk"] * joker
    draw(st.randoms(use_true_random=True)).shuffle(cards)
    return [cards[start : start + size] for start in range(0, hands * size, size)]


def units(cents):
    return f"{cents // 100}.{cents % 100:02}"


@given(deals(3, 5), st.integers(100, 10_000), st.integers(100, 2500), st.booleans(), st.booleans())
def test_five_card_poker(hands, ante, bonus, raised, exchanged):
    player, dealer, (drawn, *_) = hands
    rules = load_rules("five-card-poker", max_payout=400)
    table = seated(rules, deck=StackedDeck(stack(player, dealer=dealer, draws=[drawn])))
    bet(table, units(ante), bonus=units(bonus))
    play(table, *[Exchange(player[0])] * exchanged, Raise() if raised else Fold())
    held = [drawn, *player[1:]] if exchanged else player
    options = {"raised": raised, "exchanged": exchanged, "max_payout": 40_000}
    main = reference.settle_stud(held, dealer, ante, **options)
    assert net(table) == main + reference.settle_bonus(player, bonus)


def affords(table, action):
    try:
        table.apply(1, action)
    except FundsError:
        return False
    return True


@given(st.integers(1, 6), st.integers(1, 6), st.integers(1, 3), st.integers(0, 45))
def test_the_funds_rules_with_two_boxes(first, second, bonus, balance):
    table = seated("five-card-poker", deck=SeededDeck(1), balance=100 * balance)
    staked, antes = 0, {}
    for amount, wager, box in (first, "ante", 1), (bonus, "bonus", 1), (second, "ante", 2):
        wanted = antes | {box: amount} if wager == "ante" else antes
        allowed = all(reference.may_ante(balance, a, staked + amount - a) for a in wanted.values())
        assert affords(table, Bet.of(amount, wager, box)) == allowed
        if allowed:
            staked, antes = staked + amount, wanted
        elif not antes:
            return
    play(table, Deal())
    left = balance - staked
    for ante in antes.values():
        exchanges = affords(table, Exchange(table.view(1).hand.held.cards[0]))
        assert exchanges == reference.may_exchange(left, ante)
        left -= ante * exchanges
        assert affords(table, Raise()) == (left >= 2 * ante)
        left -= 2 * ante


@given(deals(2, 5), st.integers(100, 10_000))
def test_caribbean_stud_played_for_an_absent_seat(hands, ante):
    player, dealer = hands
    table = seated("caribbean-stud", hands)
    bet(table, units(ante))
    table.act_for(1, basic)
    raised = reference.raises(player, dealer[-1])
    assert net(table) == reference.settle_stud(player, dealer, ante, raised=raised)


@given(st.lists(st.sampled_from("QJT98765432"), min_size=3, max_size=3, unique=True))
def test_basic_with_ace_king_against_every_upcard(ranks):
    player = ["As", "Kh", *(f"{rank}h" for rank in ranks)]
    for up in "AKQJT98765432":
        dealer = ["2d", "3d", "4d", "5d", f"{up}c"]
        table = seated("caribbean-stud", (player, dealer))
        bet(table, 1)
        assert (table.hint(1, basic) == Raise()) == reference.raises(player, dealer[-1])


@given(
    st.permutations(RARE_STUD),
    st.lists(st.tuples(st.sampled_from(["1", "1.25", "0.8"]), st.booleans()), min_size=5),
    st.integers(500_000, 3_000_000),
    st.fixed_dictionaries(dict.fromkeys(["fold_forfeits", "top_up"], st.booleans())),
    st.booleans(),
)
def test_the_jackpot_with_many_winners(order, seats, start, options, from_meter):
    hands = []
    for hand in order:
        if len(hands) < 5 and not set(hand.split()) & set(" ".join(hands).split()):
            hands.append(hand)
    dealer = "Kd Qd Jd 9c 7c"
    currencies = {"1": "USD", "1.25": "CAD", "0.8": "GBP"}
    meter = Meter(start * 10**6, "USD", {"CAD": "1.25", "GBP": "0.8"})
    rules = load_rules("caribbean-poker", jackpot=options | {"prizes_from_meter": from_meter})
    table = seated(rules, (*hands, dealer), seats=(), meter=meter)
    players = list(enumerate(zip(hands, seats, strict=False), 1))
    for seat, (_, (rate, _)) in players:
        table.sit(seat, NAMES[seat - 1], balance_cents=START, currency=currencies[rate])
    for seat, _ in players:
        bet(table, 10, seat, progressive=1)
    for seat, (_, (_, folds)) in players:
        play(table, Fold() if folds else Raise(), seat=seat)

    expected = reference.settle_jackpot(
        start,
        [
            reference.JackpotSeat(hand, 100, folds, 1 / Fraction(r))
            for _, (hand, (r, folds)) in players
        ],
        reference.JackpotRules(fixed_from_meter=from_meter, **options),
    )
    assert Fraction(meter.microcents, 10**6) == expected.meter
    for (seat, (hand, (_, folds))), prize in zip(players, expected.prizes, strict=True):
        main = reference.settle_stud(hand, dealer, 1000, raised=not folds)
        assert net(table, seat) == main + prize - 100


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pai-gow", {}),
        ("pai-gow-face-up", {"commission": Fraction(0), "push_on": [14]}),
        ("pai-gow-ez", {"commission": Fraction(0), "push_on": [12]}),
        (
            load_rules("pai-gow", wheel="lowest", joker_in_flush="ace", commission_step="0.25"),
            {"wheel": "lowest", "joker_in_flush": "ace", "step": 25},
        ),
    ],
    ids=["pai-gow", "face-up", "ez", "options"],
)
@given(hands=deals(2, 7, joker=True), stake=st.integers(500, 10_000), pick=st.integers(0, 20))
def test_pai_gow_with_side_bets(game, options, hands, stake, pick):
    player, dealer = hands
    ranking = {key: options[key] for key in ("wheel", "joker_in_flush") if key in options}
    table = seated(game, hands)
    bet(table, units(stake), fortune=2, insurance=3)
    legal = reference.legal_settings(player, **ranking)
    offered = [set(a.front) for a in table.legal_actions(1) if isinstance(a, SetHand)]
    assert sorted(map(sorted, offered)) == sorted(sorted(setting.front) for setting in legal)
    setting = legal[pick % len(legal)]
    play(table, SetHand(setting.front))
    dealers = reference.house_way(dealer, "classic", **ranking)
    main = reference.settle_pai_gow(setting, dealers, stake, **options)
    sides = reference.settle_fortune(player, 200) + reference.settle_insurance(player, 300)
    assert net(table) == main + sides


@pytest.mark.slow
@given(deals(6, 7, joker=True), st.lists(st.integers(500, 10_000), min_size=5), st.booleans())
def test_a_full_banked_table(hands, stakes, each_win):
    rules = load_rules("pai-gow-banking", banker_commission="each_win" if each_win else "net")
    table = seated(rules, hands, hands, seats=range(1, 6))
    for seat in range(1, 6):
        bet(table, units(stakes[seat - 1]), seat)
    table.void()
    for seat in range(2, 6):
        bet(table, units(stakes[seat - 1]), seat, fortune=5)
    play(table, AcceptBank())
    for seat in range(1, 6):
        play(table, SetHouseWay(), seat=seat)

    banker, *others, dealer = (reference.house_way(hand, "classic") for hand in hands)
    opponents = list(zip(others, stakes[1:], strict=False))
    expected = reference.settle_banked_round(
        banker, dealer, stakes[0], opponents, on_each_win=each_win
    )
    assert net(table, 1) == expected.banker
    for index, main in enumerate(expected.seats, 1):
        envy = reference.envy(hands[:index] + hands[index + 1 : 5], 500)
        assert net(table, index + 1) == main + reference.settle_fortune(hands[index], 500) + envy
