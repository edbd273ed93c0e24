"""Stud with cards exposed or shared, against published figures and against dealing every hand."""

from collections import Counter
from fractions import Fraction
from itertools import chain, combinations, product
from math import comb

import numpy as np
import pytest

import housepoker as hp
from housepoker import _core, reference
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.scenario import read_scenario
from tests.hands import texts

USUAL = (-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201)
# A flush that pays less than a high card, and a straight flush that is worth breaking one for.
ODD = (-1, -3, 1, 1, 5, 3, 4, 30, 2, 1, 15, 41, 900, 2)


def protector(game, threads=2):
    return protector_of(read_scenario(game), threads)


def decks(count, seed=0):
    """Every second deck starts with the cards of two suits, so that flushes are common."""
    rng = np.random.default_rng(seed)
    keys = rng.random((count, 52))
    keys[::2] += rng.random((len(keys[::2]), 4))[:, np.arange(52) % 4] * 3
    rows = keys.argsort(axis=1).astype(np.uint8)
    rows[:, :18] = rng.permuted(rows[:, :18], axis=1)
    return rows


@pytest.mark.parametrize("known", range(6))
def test_values_equal_dealing_every_hand(known):
    cards = decks(4, known)[:, ::-1] if known % 2 else decks(4, known)
    # Two cards more than the dealer needs are unseen.
    live = 12
    rows = np.hstack((cards[:, : 5 + known], cards[:, live:]))
    for deck, found in zip(cards, _core.StudPlayer(USUAL, 1).values(rows, known, 1), strict=True):
        hand, dealer, unseen = (
            texts(deck[:5]),
            texts(deck[5 : 5 + known]),
            texts(deck[5:live])[known:],
        )

        def raising(held, stock, dealer=dealer):
            rests = combinations(stock, 5 - known)
            return np.mean([reference.settle_stud(held, [*dealer, *rest], 1) for rest in rests])

        expected = [-1, raising(hand, unseen)]
        for place in range(5):
            kept = hand[:place] + hand[place + 1 :]
            after = [raising([*kept, new], [c for c in unseen if c != new]) for new in unseen]
            expected.append(np.maximum(after, -1).mean() - 1)
        assert found == pytest.approx(expected)


@pytest.mark.parametrize("known", range(6))
@pytest.mark.parametrize(("nets", "seen"), [(USUAL, 0), (ODD, 6), (USUAL, 30)])
def test_values_equal_advice(known, nets, seen):
    rows = decks(40, known)[:, : 5 + known + seen]
    for row, found in zip(rows, _core.StudPlayer(nets, 1).values(rows, known, 2), strict=True):
        hand, dealer, dead = (texts(part) for part in np.split(row, [5, 5 + known]))
        moves = {"fold": 0, "raise": 1} | {card: 2 + place for place, card in enumerate(hand)}
        for move in _core.advise_stud(nets, hand, dealer, dead, [1]):
            place = moves[str(*move.discards or [move.action])]
            assert found[place] == pytest.approx(move.total / move.deals, abs=1e-12)


@pytest.mark.parametrize("exposed", [0, 2, 4])
def test_a_deal_is_played_by_advice_and_settled_as_the_reference_does(exposed):
    game, leak = protector("five-card-poker"), Leak(exposed, shared=1)
    for row in decks(60, exposed)[:, :16]:
        hand, dealer, seen, (drawn,) = (texts(part) for part in np.split(row, [5, 10, 15]))
        known = {"dealer": dealer[4 - exposed :], "seen": seen}
        best, second, *_ = hp.advise("five-card-poker", hand, **known).options
        if best.ev_exact == second.ev_exact:
            continue
        if discard := best.discard:
            hand = [drawn if card == str(discard) else card for card in hand]
            best = hp.advise("five-card-poker", hand, discarded=discard, **known).best
        raised, exchanged = best.action == "raise", bool(discard)
        (outcome,) = +Counter(game.play(leak, row[None]))
        net = reference.settle_stud(hand, dealer, 100, raised=raised, exchanged=exchanged)
        assert game.scenario.outcomes[outcome].net_cents == net


@pytest.mark.slow
def test_all_five_of_the_dealers_cards_are_worth_what_grosjean_found():
    game = protector("caribbean-stud")
    counted = game.count(Leak(exposed=4), None)
    assert float(counted.net) == pytest.approx(0.643, abs=0.0005)
    assert sum(counted.moves.values()) == pytest.approx(1)
    assert game.count(Leak(exposed=4, shared=3), None) == counted


@pytest.mark.exhaustive
def test_two_and_three_cards_are_worth_more_than_the_figures_in_circulation():
    two, three = (protector("caribbean-stud").count(Leak(n), None).net for n in (1, 2))
    assert -0.0174 < two < 0 < 0.1157 < three


def test_five_other_hands_leave_the_house_the_published_edge():
    found = hp.analyze("caribbean-stud", shared=5, error="0.05%")
    assert found.house_edge == pytest.approx(0.004, abs=0.0005 + 3 * found.standard_error)
    assert sum(share.informed for share in found.moves) == pytest.approx(1)


@pytest.mark.slow
def test_a_count_agrees_with_valuing_random_positions():
    game, leak = protector("five-card-poker"), Leak(exposed=1)
    counted = game.count(leak, None)
    best, _ = game.figures(leak, hp.deal("five-card-poker", 40_000, seed=1))
    for exact, values in zip([*counted[:2], *counted.moves.values()], best, strict=True):
        assert values.mean() == pytest.approx(float(exact), abs=4 * values.std() / 200)


@pytest.mark.parametrize("ranks", [[11, 12], [3, 3, 12], [0, 5, 6, 8], [1, 4, 7, 11, 12]])
def test_a_count_has_every_deal_once_and_is_the_same_in_wide_numbers(ranks):
    narrow = _core.StudPlayer(ODD, 1).count([ranks], 1, None)
    sets = np.prod([comb(4, count) for count in Counter(ranks).values()])
    hands = comb(52 - len(ranks), 5) * comb(47 - len(ranks), 5 - len(ranks))
    assert sum(chain(*narrow)) == sets * hands * 42
    # A fee that is more by so little changes no choice, since an even exchange is not made.
    assert _core.StudPlayer([n * 10**8 for n in ODD], 10**8 + 1).count([ranks], 1, None) == narrow


def every_suit(ranks):
    """The dealer's cards with these ranks, up to the names of suits, and how many sets each is."""
    found = Counter()
    for suits in product(range(4), repeat=len(ranks)):
        cards = [4 * rank + suit for rank, suit in zip(ranks, suits, strict=True)]
        if cards == sorted(set(cards)):
            held = sorted(tuple(card // 4 for card in cards if card % 4 == s) for s in range(4))
            found[tuple(4 * rank + s for s, some in enumerate(held) for rank in some)] += 1
    return found


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("ranks", "nets", "fee"),
    [
        ([8, 12], ODD, 0),
        ([5, 9, 11], USUAL, 1),
        ([2, 2, 2, 7], ODD, 1),
        ([4, 4, 4, 4, 9], USUAL, 1),
        ([6, 6, 6, 10, 10], ODD, 1),
        ([11, 12], USUAL, None),
        ([3, 7, 9, 10], ODD, 1),
    ],
)
def test_a_count_equals_valuing_every_hand(ranks, nets, fee):
    player, total, sets = _core.StudPlayer(nets, fee), 0, every_suit(ranks)
    places = np.fromiter(chain(*combinations(range(52 - len(ranks)), 5)), np.uint8).reshape(-1, 5)
    for dealer, times in sets.items():
        hands = np.delete(np.arange(52, dtype=np.uint8), dealer)[places]
        rows = np.hstack((hands, np.broadcast_to(np.uint8(dealer), (len(hands), len(dealer)))))
        total += times * np.nanmax(player.values(rows, len(dealer), 2), axis=1).mean()
    stood, exchanged = player.count([ranks], 2, None)
    net = sum(n * (a + b) for n, a, b in zip(nets, stood, exchanged, strict=True))
    mean = Fraction(net - (fee or 0) * sum(exchanged), sum(stood) + sum(exchanged))
    assert float(mean) == pytest.approx(total / sets.total(), abs=1e-11)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda p: p.values(np.uint8([[0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 4]]), 1, 2),
            "row 1.*twice",
        ),
        (lambda p: p.values(np.uint8([[0, 1, 2, 3, 52]]), 0, 1), "joker"),
        (lambda p: p.values(np.uint8([range(12)]), 6, 1), "at most 5"),
        (lambda p: p.values(np.uint8([range(49)]), 1, 1), "only 3 are left"),
        (lambda p: p.values(np.uint8([range(48)]), 1, 1), "none is left to buy"),
        (lambda p: p.play(np.uint8([range(10)]), 1, 0, 1), "at least 11"),
        (lambda p: p.count([[12, 3]], 1, None), "lowest first"),
        (lambda p: _core.StudPlayer([*USUAL[1:], 10**17], 1).count([[1, 2]], 1, None), "too large"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(hp.HousePokerError, match=cause):
        call(_core.StudPlayer(USUAL, 1))
