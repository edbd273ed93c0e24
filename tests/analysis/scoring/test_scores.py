"""Scores against the simulator, the exact analysis, advice and the published figures."""

import json
import tracemalloc
from collections import Counter
from dataclasses import replace
from statistics import mean, stdev

import numpy as np
import pytest

import housepoker as hp
from housepoker import EXCHANGE, FOLD, RAISE, reference, score_strategy
from tests.hands import texts
from tests.marks import slow

COMBINATIONS = 19_933_230_517_200
BEST_STUD_EDGE = 1_041_372_912_372 / COMBINATIONS


def always(hands, upcards, discards=None):
    return np.ones(len(hands), bool)


def pair_or_better(hands, upcards, discards=None):
    return hp.categories_of(hp.evaluate_many(hands)) > 0


def buy_the_first(hands, upcards):
    return np.where(pair_or_better(hands, upcards), RAISE, EXCHANGE)


def by_reference(strategy):
    def play(hands, upcards):
        pairs = zip(hands.tolist(), texts(upcards.tolist()), strict=True)
        return [reference.raises(texts(hand), up, strategy) for hand, up in pairs]

    return play


def by_advice(hands, upcards, discards=None):
    codes = []
    for row, hand in enumerate(hands.tolist()):
        discard = None if discards is None else discards[row]
        best = hp.advise("five-card-poker", hand, up=upcards[row], discarded=discard).best
        place = best.discard and hand.index(best.discard.code)
        codes.append({"fold": FOLD, "raise": RAISE}.get(best.action, EXCHANGE + (place or 0)))
    return codes


def assert_same_rounds(score, simulation):
    assert score.outcomes == simulation.outcomes
    assert (score.net, score.rounds) == (simulation.net, simulation.rounds)
    assert score.house_edge == pytest.approx(simulation.house_edge, rel=1e-12)
    assert score.standard_error == pytest.approx(simulation.standard_error, rel=1e-12)


def assert_regrets(score, rounds):
    """`rounds` holds each round's regrets, one for each decision."""
    totals, each = [sum(row) for row in rounds], [regret for row in rounds for regret in row]
    assert score.loss == pytest.approx(mean(totals))
    assert score.loss_standard_error == pytest.approx(stdev(totals) / len(totals) ** 0.5)
    assert (score.decisions, score.mistakes) == (len(each), sum(r > 0 for r in each))
    assert score.mistake_rate == score.mistakes / len(each)
    dearest = [regret for regret in sorted(each, reverse=True)[:10] if regret]
    assert dearest
    assert [mistake.regret for mistake in score.dearest_mistakes] == pytest.approx(dearest)


@pytest.mark.parametrize("game", ["caribbean-stud", "five-card-poker"])
@pytest.mark.parametrize("name", ["basic", "ace-king-jack-8-3", "pair-or-better", "always-raise"])
def test_fixed_stud_strategies_give_the_simulators_counts(game, name):
    score = score_strategy(game, by_reference(name), 2000, 7)
    assert_same_rounds(score, hp.simulate(game, 2000, 7, strategy=name))


def test_many_blocks_under_a_cap():
    rounds, seen = 3 * hp.BLOCK_ROUNDS + 17, []
    terms = {"seed": 2**64 - 1, "ante": "5000.10"}
    score = score_strategy(
        "caribbean-poker", pair_or_better, rounds, progress=lambda *p: seen.append(p), **terms
    )
    simulation = hp.simulate("caribbean-poker", rounds, strategy="pair-or-better", **terms)
    assert_same_rounds(score, simulation)
    assert score.outcomes["tie"] > 0
    assert seen == [(min(n * hp.BLOCK_ROUNDS, rounds), rounds) for n in (1, 2, 3, 4)]


def test_best_play_with_the_bought_card_is_the_simulators_and_loses_nothing():
    score = score_strategy("five-card-poker", by_advice, 2500, 3, after_exchange=by_advice)
    assert_same_rounds(score, hp.simulate("five-card-poker", 2500, 3))
    assert score.decisions > score.rounds
    assert (score.loss, score.mistakes, score.dearest_mistakes) == (0, 0, ())


@pytest.mark.parametrize(
    ("game", "changes", "banker", "rounds"),
    [
        ("pai-gow-banking", {"commission_step": "0.25"}, True, 60),
        ("pai-gow-ez", {"house_way": "trump-plaza", "wheel": "lowest"}, False, 60),
        ("pai-gow-face-up", {"joker_in_flush": "ace"}, False, 70_000),
        slow("pai-gow", {}, False, 70_000),
    ],
)
def test_a_house_way_gives_the_simulators_counts(game, changes, banker, rounds):
    rules, terms = hp.load_rules(game, **changes), {"seed": 5, "ante": "5.10", "banker": banker}
    score = score_strategy(
        rules,
        lambda hands, *_: hp.house_way_many(hands, "foxwoods", rules.ranking),
        rounds,
        **terms,
    )
    assert_same_rounds(score, hp.simulate(rules, rounds, strategy="foxwoods", **terms))
    if not rules.dealer_face_up:
        for mistake in score.dearest_mistakes[:3]:
            options = hp.advise(rules, mistake.cards, ante="5.10", banker=banker).options
            front = set(hp.parse_cards(mistake.played[:5]))
            (played,) = (option for option in options if set(option.front) == front)
            assert mistake.regret == pytest.approx(options[0].ev - played.ev)


@pytest.mark.exhaustive
def test_the_pai_gow_loss_is_the_gap_between_the_exact_edges():
    score = score_strategy("pai-gow", hp.house_way_many, 200_000, 1)
    gap = hp.analyze("pai-gow").house_edge - hp.analyze("pai-gow", strategy="optimal").house_edge
    assert abs(score.loss - gap) < 4 * score.loss_standard_error < score.standard_error


def test_the_stud_loss_is_the_gap_to_the_published_best_edge():
    score = score_strategy("caribbean-stud", pair_or_better, 500_000, 1)
    gap = hp.analyze("caribbean-stud", strategy="pair-or-better").house_edge - BEST_STUD_EDGE
    assert abs(score.loss - gap) < 4 * score.loss_standard_error < score.standard_error / 10


def test_the_regrets_of_two_decisions_add_up_to_what_the_strategy_loses():
    score = score_strategy("five-card-poker", buy_the_first, 60_000, 1, after_exchange=always)
    assert score.loss > 30 * score.standard_error
    expected = hp.analyze("five-card-poker").house_edge + score.loss
    assert abs(score.house_edge - expected) < 4 * score.standard_error


def test_stud_regrets_are_those_of_advice():
    def regret(action, discard, *arguments, **known):
        options = hp.advise("five-card-poker", *arguments, **known).options
        (taken,) = (o for o in options if (o.action, o.discard) == (action, discard))
        return float(options[0].ev_exact - taken.ev_exact)

    rounds = []
    for cards in hp.deal("five-card-poker", 300, 2, cards=11).tolist():
        hand, up, first = cards[:5], cards[9], hp.Card(cards[0])
        if hp.evaluate(hand).category != "high_card":
            rounds.append([regret("raise", None, hand, up=up)])
        else:
            second = regret("raise", None, [cards[10], *hand[1:]], up=up, discarded=first)
            rounds.append([regret("exchange", first, hand, up=up), second])
    score = score_strategy("five-card-poker", buy_the_first, 300, 2, after_exchange=always)
    assert_regrets(score, rounds)


@pytest.mark.parametrize(
    ("game", "banker"), [("pai-gow-banking", True), ("pai-gow-face-up", False)]
)
def test_pai_gow_regrets_are_those_of_advice(game, banker):
    advice = [
        hp.advise(game, cards[:7], dealer=None if banker else cards[7:], banker=banker)
        for cards in hp.deal(game, 40 if banker else 300, 4).tolist()
    ]
    score = score_strategy(game, lambda h, *_: hp.house_way_many(h), len(advice), 4, banker=banker)
    assert_regrets(score, [[each.house_way_cost] for each in advice])
    for mistake in score.dearest_mistakes:
        told = advice[mistake.round - 1]
        values = {frozenset(option.front): option.ev for option in told.options}
        played, best = (frozenset(hp.parse_cards(s[:5])) for s in (mistake.played, mistake.best))
        assert mistake.cards == told.cards
        assert values[best] == told.best.ev
        assert values[best] - values[played] == pytest.approx(mistake.regret)


def test_the_dearest_mistakes_come_from_all_blocks():
    rounds = 2 * hp.BLOCK_ROUNDS
    score = score_strategy("caribbean-stud", lambda h, u: ~always(h, u), rounds, 1, examples=30)
    categories = hp.categories_of(hp.evaluate_many(hp.deal("caribbean-stud", rounds, 1)[:, :5]))
    assert Counter(categories[m.round - 1] for m in score.dearest_mistakes) == Counter(
        np.sort(categories)[-30:]
    )
    assert {(m.played, m.best) for m in score.dearest_mistakes} == {("fold", "raise")}


def test_batches_and_threads_change_nothing():
    sizes = []

    def first(hands, upcards):
        sizes.append(len(hands))
        return buy_the_first(hands, upcards)

    scores = [
        score_strategy("five-card-poker", first, 1000, 9, after_exchange=pair_or_better, **terms)
        for terms in ({"batch": 300, "threads": 1}, {"batch": 10**6, "threads": 2})
    ]
    assert sizes == [300, 300, 300, 100, 1000]
    assert replace(scores[0], seconds=0) == replace(scores[1], seconds=0)


def test_memory_does_not_grow_with_rounds():
    def peak(blocks):
        tracemalloc.start()
        try:
            score_strategy("caribbean-stud", always, blocks * hp.BLOCK_ROUNDS, 1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(12) < 1.05 * peak(2)


def test_a_drawn_seed_is_reported():
    score = score_strategy("caribbean-stud", always, 500)
    assert score.outcomes == score_strategy("caribbean-stud", always, 500, score.seed).outcomes


def test_a_score_is_a_result():
    score = score_strategy("caribbean-stud", always, 200, 1, examples=2)
    document = json.loads(json.dumps(score.to_dict()))
    assert (document["strategy"], document["ante"]) == ("always", "1.00")
    assert [len(mistake["cards"]) for mistake in document["dearest_mistakes"]] == [5, 5]
    assert [row["best"] for row in score.rows()] == ["fold", "fold"]
    assert score.dearest_mistakes[0].seen in score._repr_html_()
    single = score_strategy("caribbean-stud", always, 1, 1, examples=0)
    assert single.to_dict()["loss_standard_error"] is None
    assert "inf" not in str(single)


def test_progress_is_checked_before_play():
    with pytest.raises(hp.InputTypeError, match="progress must be a function"):
        hp.score_strategy("caribbean-stud", lambda hands, upcards: upcards > 9, progress=True)
