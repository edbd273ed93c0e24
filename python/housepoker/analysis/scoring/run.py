"""Playing a user's strategy through the simulator's deals, a block at a time."""

from time import perf_counter
from typing import Any

import numpy as np

from housepoker._core import BLOCK_ROUNDS
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Game, Scenario, read_scenario
from housepoker.analysis.scoring.pai_gow import PaiGowReferee
from housepoker.analysis.scoring.player import Player, Strategy
from housepoker.analysis.scoring.referee import UNFINISHED, Deals, Referee
from housepoker.analysis.scoring.result import Score
from housepoker.analysis.scoring.scorecard import Scorecard
from housepoker.analysis.scoring.stud import StudReferee
from housepoker.analysis.simulation import MAX_ROUNDS, deal
from housepoker.analysis.simulation.run import read_seed
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.money import Amount
from housepoker.rules import StudRules

MAX_EXAMPLES = 1000


def score_strategy(
    game: Game,
    function: Strategy,
    rounds: int | float | str = 10**6,
    seed: int | str | None = None,
    *,
    after_exchange: Strategy | None = None,
    ante: Amount | None = None,
    banker: bool = False,
    batch: int = BLOCK_ROUNDS,
    examples: int = 10,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Score:
    """Play `function` on the rounds that `simulate` deals for `seed`, and judge each decision.

    It is called with copies of what the player sees, for up to `batch` rounds at a time.

    Stud: ``function(hands, upcards)`` returns booleans (true raises) or the codes `FOLD`, `RAISE`
    and ``EXCHANGE + place``. A strategy that exchanges also gives
    ``after_exchange(hands, upcards, discards)``, which folds or raises the new hands.

    Pai Gow: ``function(hands)``, or ``function(hands, dealers)`` if the dealer sets face up,
    returns each front's number in `FRONTS`, its two places, or the hands with the front first.

    The `examples` dearest mistakes are kept. `batch` and `threads` change no result.
    """
    play, started = read_scenario(game, None, ante, banker), perf_counter()
    wanted, seed = whole_number(rounds, "rounds", 1, MAX_ROUNDS), read_seed(seed)
    batch = whole_number(batch, "batch", 1, MAX_ROUNDS)
    check_progress(progress)
    players = _seat(play, function, after_exchange, batch, thread_count(threads))
    referee = players[0].referee
    scorecard = Scorecard(referee, whole_number(examples, "examples", 0, MAX_EXAMPLES))
    for block, done in enumerate(range(0, wanted, BLOCK_ROUNDS)):
        count = min(BLOCK_ROUNDS, wanted - done)
        cards = deal(play.rules, count, seed, cards=referee.width, first_block=block)
        _play_block(players, Deals.fresh(cards), done + 1, scorecard)
        if progress:
            progress(done + count, wanted)
    return scorecard.score(players[0].name, seed, perf_counter() - started)


def _seat(
    play: Scenario[Any],
    function: Strategy,
    after_exchange: Strategy | None,
    batch: int,
    threads: int,
) -> list[Player]:
    """The player of each decision in a round."""
    if after_exchange is not None and getattr(play, "fee_cents", None) is None:
        raise InputError(f"{play.rules.name} has no exchange, so after_exchange has no use")
    referee: Referee
    if not isinstance(play.rules, StudRules):
        sees = ("hand", "dealer") if play.rules.dealer_face_up else ("hand",)
        return [Player(PaiGowReferee(play, threads), function, sees, batch)]
    referee = StudReferee(play, threads, buys=after_exchange is not None)
    players = [Player(referee, function, ("hand", "upcard"), batch)]
    if after_exchange is not None:
        players.append(Player(referee, after_exchange, ("hand", "upcard", "discard"), batch))
    return players


def _play_block(
    players: list[Player], deals: Deals, first_round: int, scorecard: Scorecard
) -> None:
    rows, regrets = np.arange(len(deals.cards)), np.zeros(len(deals.cards))
    for player in players:
        sight, rounds = player.referee.sight(deals), first_round + rows
        actions = player.decide(sight, rounds)
        regrets[rows] += scorecard.judge(sight, actions, rounds)
        outcomes = player.referee.advance(deals, actions)
        scorecard.add_outcomes(outcomes)
        unfinished = np.flatnonzero(outcomes == UNFINISHED)
        if not len(unfinished):
            break
        rows, deals = rows[unfinished], deals.take(unfinished)
    scorecard.add_regrets(regrets)
