"""The summed meter equals one that is paid hit by hit, and a live table's, to the microcent."""

import json
from dataclasses import replace
from itertools import product
from statistics import stdev

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation import worker
from housepoker.analysis.simulation.job import read_job
from housepoker.analysis.simulation.meter import draws
from housepoker.analysis.simulation.result import summarise
from housepoker.analysis.simulation.run import play_out
from housepoker.analysis.simulation.tally import Part, Run, Tally
from housepoker.games import progressive
from housepoker.games.meter import MICROCENTS, Fund, pay_claims
from housepoker.money import to_decimal
from housepoker.table import Bet, Deal, Meter, basic
from tests.marks import slow_but
from tests.meters import EACH_METER, LINES, bet_with, game_with
from tests.table.helpers import play, seated

BLOCK = hp.BLOCK_ROUNDS
FLAGS = ("fold_forfeits", "prizes_from_meter", "top_up")
OPTIONS = [
    *(dict(zip(FLAGS, flags, strict=True)) for flags in product((True, False), repeat=3)),
    {"seed": 0, "contribution": "33.333%"},
    {"seed": 0, "prizes_from_meter": False, "contribution": "33.333%", "bet": "0.07"},
    {"contribution": "100%", "meter_shares": False},
    {"contribution": "1%", "fixed_prizes": False},
    {"bet": 10**9, "seed": 10**12},
]
EACH_OPTION = pytest.mark.parametrize("options", OPTIONS, ids=str)


def job_of(jackpot, boxes, meter):
    rules = hp.load_rules("caribbean-poker", boxes=boxes, table_boxes=5, jackpot=jackpot)
    return read_job(read_scenario(rules, "basic"), boxes, None, "progressive", meter)


def on_a_worker(job, rounds, guess):
    order = json.dumps(job.to_dict()), 1, None, rounds.start, rounds.stop, guess
    return worker.answer(1, *order).part


@pytest.mark.parametrize("options", slow_but(OPTIONS, *OPTIONS[::4]), ids=str)
def test_parts_played_from_wrong_guesses_equal_the_live_table(options):
    # Prizes for common hands, so that a short run wins every kind many times.
    prizes = {
        "seed": 20,
        "meter_shares": {"three_of_a_kind": "100%", "two_pair": "30%", "straight": "7%"},
        "fixed_prizes": {"pair": 2, "high_card": 1},
    }
    job = job_of(prizes | options, 3, "12.34")
    rules, tally, rows = job.scenario.rules, Tally.start(job), []
    for block, guess in enumerate((0, 10**15 + 1, 25 * 10**8)):
        tally = tally.then(job, on_a_worker(job, range(block * BLOCK, block * BLOCK + 40), guess))
        rows += hp.deal(rules, 40, 1, strategy="basic", boxes=3, first_block=block).tolist()

    hands = [[hp.format_cards(row[at : at + 5]) for at in (0, 10, 15, 5)] for row in rows]
    table = seated(rules, *hands, meter=Meter(1234 * MICROCENTS), balance=10**14)
    side = rules.jackpot.bet_cents
    nets, prizes_cents = [], 0
    for _ in rows:
        before = table.balance_cents(1)
        for box in (1, 2, 3):
            play(table, Bet.of(1, box=box), Bet.of(to_decimal(side), "progressive", box))
        play(table, Deal())
        while table.phase != "betting":
            table.act_for(1, basic)
        nets.append(table.balance_cents(1) - before)
        results = [result for hand in table.history[-1].round.hands for result in hand.results]
        prizes_cents += sum(r.net_cents + side for r in results if r.wager == "progressive")

    result = summarise(job, Run(1, tally.rounds, tally))
    assert tally.meter_microcents == table.meter.microcents
    assert (result.net_cents, tally.prizes_cents.total()) == (sum(nets), prizes_cents)
    assert result.standard_deviation == pytest.approx(stdev(nets) / 300, rel=1e-12)
    gained = 3 * len(rows) * job.jackpot.contribution.meter + tally.top_ups_microcents
    if rules.jackpot.prizes_from_meter:
        assert tally.meter_microcents == (1234 - prizes_cents) * MICROCENTS + gained


@pytest.mark.parametrize(
    ("game", "boxes"), [("caribbean-poker", 3), ("pai-gow", 1), ("three-card-poker", 1)]
)
@EACH_METER
def test_any_meter_equals_the_live_tables(game, boxes, meter, monkeypatch):
    lines = LINES | {"straight": {"holds": "straight", "share": "7%"}}
    stud = {"boxes": 3, "table_boxes": 3} if boxes > 1 else {}
    rules = game_with(bet_with(meter, lines, fold_forfeits=game != "pai-gow"), game, **stud)
    scenario = read_scenario(rules, "house-way" if game == "pai-gow" else "basic", 5)
    job = read_job(scenario, boxes, None, {"crown": "1.37"}, "12.34")
    tally, rows, size = Tally.start(job), [], scenario.family.layout.hand_cards
    for block, guess in enumerate((0, 10**15 + 1)):
        tally = tally.then(job, on_a_worker(job, range(block * BLOCK, block * BLOCK + 40), guess))
        rows += hp.deal(rules, 40, 1, cards=job.cards, first_block=block).tolist()

    def simulators_draw(round_, hand):
        return int(draws(1, 0, boxes)[(round_.number - 1) * boxes + hand.box - 1])

    monkeypatch.setattr(progressive, "draw_of", simulators_draw)
    starts = (0, *range(2 * size, job.cards, size), size)
    hands = [[hp.format_cards(row[at : at + size]) for at in starts] for row in rows]
    table, nets = seated(rules, *hands, meter=Meter(1234 * MICROCENTS)), []
    for _ in rows:
        before = table.balance_cents(1)
        for box in range(1, boxes + 1):
            play(table, Bet.of(5, box=box), Bet.of("1.37", "crown", box))
        play(table, Deal())
        while table.phase != "betting":
            table.act_for(1, basic)
        nets.append(table.balance_cents(1) - before)

    result = summarise(job, Run(1, tally.rounds, tally))
    assert (tally.meter_microcents, tally.reserve_microcents) == table.meter.fund
    assert result.net_cents == sum(nets)
    # Where a meter must hit, the rounds that win it are taken to be like any other.
    closeness = 0.1 if "must_hit_by" in meter else 1e-12
    assert result.standard_deviation == pytest.approx(stdev(nets) / (500 * boxes), rel=closeness)


@pytest.mark.parametrize("meter", [{"cap": 900}, {"must_hit_by": 700, "reserve": "9%"}], ids=str)
def test_a_reserve_is_the_same_on_any_threads_and_after_a_checkpoint(meter, tmp_path):
    lines = {
        "quads": {"hand": "four_of_a_kind", "share": "100%"},
        "flush": {"hand": "flush", "prize": 40},
    }
    rules = game_with(bet_with(meter | {"seed": 300}, lines))

    def run(rounds, **options):
        result = hp.simulate(rules, rounds, 3, strategy="basic", side_bets="crown", **options)
        return replace(result, seconds=0)

    whole, file = run(3 * BLOCK + 5, threads=1), tmp_path / "run"
    run(BLOCK + 9, threads=2, checkpoint=file)
    assert run(3 * BLOCK + 5, threads=2, checkpoint=file) == whole
    # All that went in was paid out, or is still there. Each amount shown drops its fraction.
    put_in = 300 + whole.rounds * float(rules.meter.contribution + rules.meter.reserve)
    paid = whole.wagers[1].net + whole.rounds
    left = whole.meter + whole.reserve
    assert float(paid + left - whole.top_ups) == pytest.approx(put_in, abs=0.03)


def hit_by_hit(job, rounds):
    """The meter, the top-ups, and the prizes of each round that won any."""
    jackpot, deals = job.jackpot, hp.deal(job.scenario.rules, rounds, 1, cards=job.cards)
    starts = (0, *range(10, job.cards, 5))
    held = np.stack([hp.categories_of(hp.evaluate_many(deals[:, at : at + 5])) for at in starts], 1)
    # The strategy raises every hand that has a prize here.
    paid = [hp.CATEGORIES.index(line) for line in jackpot.bet.lines]
    meter, top_ups, won, paid_in = job.meter_cents * MICROCENTS, 0, [], 0
    for row in np.flatnonzero(np.isin(held, paid).any(axis=1)).tolist():
        meter += (row + 1 - paid_in) * job.boxes * jackpot.contribution.meter
        claims = jackpot.claims(hp.CATEGORIES[n] for n in held[row] if n in paid)
        (meter, _), prizes = pay_claims(jackpot.rules, Fund(meter), claims)
        paid_in, top_ups = row + 1, top_ups + sum(prize.top_up for prize in prizes)
        won.append(sum(prize.cents for prize in prizes))
    return meter + (rounds - paid_in) * job.boxes * jackpot.contribution.meter, top_ups, won


@pytest.mark.parametrize("boxes", [1, 2])
@EACH_OPTION
def test_a_long_run_equals_paying_hit_by_hit(options, boxes):
    shares = {"four_of_a_kind": "10%", "straight_flush": "100%"}
    prizes = {"meter_shares": shares, "fixed_prizes": {"four_of_a_kind": False}}
    job, rounds = job_of(prizes | options, boxes, 100), 3 * BLOCK + 77
    meter, top_ups, won = hit_by_hit(job, rounds)

    here = play_out(job, rounds, 1, threads=2).tally
    there = start = Tally.start(job)
    for part in (range(BLOCK), range(BLOCK, 3 * BLOCK), range(3 * BLOCK, rounds)):
        there = there.then(job, on_a_worker(job, part, start.guess_meter(job, part.start)))
    assert here == there
    assert (here.meter_microcents, here.top_ups_microcents) == (meter, top_ups)
    assert here.prizes_cents.total() == sum(won)
    assert here.prize_squares == sum(cents**2 for cents in won)


def test_the_client_pays_only_until_the_whole_meter_is_won():
    job, rounds = job_of({}, 1, 999_999), 60 * BLOCK
    part = Part.play(job, job.prepare(1), 1, range(rounds), 0)
    unread = iter(part.stretches)
    tally = Tally.start(job).then(job, part._replace(stretches=unread))
    shares = [job.claims(key)[0].share for *_, key in part.stretches if key]
    royals = [n for n, share in enumerate(shares) if share == 1]
    assert len(part.stretches) - len(list(unread)) == royals[0] + 2 < len(part.stretches) / 2
    assert tally == play_out(job, rounds, 1, threads=1).tally
