"""Playing a user's strategy through the simulator's deals, a block at a time."""

from time import perf_counter

from housepoker._core import BLOCK_ROUNDS
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Game, read_scenario
from housepoker.analysis.scoring.player import Player, Strategy
from housepoker.analysis.scoring.referee import Deals, referee_of
from housepoker.analysis.scoring.result import Score
from housepoker.analysis.scoring.scorecard import Scorecard
from housepoker.analysis.simulation.dealing import deal_rows, read_seed
from housepoker.analysis.simulation.tally import MAX_ROUNDS
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.money import Amount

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

    It is called with copies of what the player sees, such as ``function(hands, upcards)``, for up
    to `batch` rounds at a time, and returns an action for each. docs/strategies.md lists every
    game's arguments and actions. Where a card may be bought, `after_exchange` makes the decision
    after that; without it no spare card is dealt, as for a fixed strategy.

    The `examples` costliest mistakes are kept. `batch` and `threads` change no result.
    """
    scenario, started = read_scenario(game, None, ante, banker), perf_counter()
    wanted, seed = whole_number(rounds, "rounds", 1, MAX_ROUNDS), read_seed(seed)
    batch = whole_number(batch, "batch", 1, MAX_ROUNDS)
    check_progress(progress)
    functions = [function] if after_exchange is None else [function, after_exchange]
    referee = referee_of(scenario, thread_count(threads), len(functions))
    if len(functions) > len(referee.arguments):
        raise InputError(f"{scenario.rules.name} has no exchange, so after_exchange has no use")
    seen = zip(functions, referee.arguments, strict=True)
    players = [Player(referee, each, sees, batch) for each, sees in seen]
    scorecard = Scorecard(referee, whole_number(examples, "examples", 0, MAX_EXAMPLES))
    for block, done in enumerate(range(0, wanted, BLOCK_ROUNDS)):
        count = min(BLOCK_ROUNDS, wanted - done)
        cards = deal_rows(referee.deck_size, referee.width, count, seed, block)
        scorecard.play(players, Deals.fresh(cards), done + 1)
        if progress:
            progress(done + count, wanted)
    return scorecard.score(players[0].name, seed, perf_counter() - started)
