"""A bet with a meter: what its claims come to at the showdown, and what to say of them."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from housepoker.games.meter import Claim, Prize
from housepoker.games.names import sentence
from housepoker.games.results import WagerResult
from housepoker.games.round import Hand, Round
from housepoker.games.side_bets import SideBet
from housepoker.money import display_amount
from housepoker.rules.side_bets import MUST_HIT_BY


def draw_of(round_: Round, hand: Hand) -> int:
    """A bet's draw for a must-hit-by prize. Like the cards, it follows from the round's seed."""
    text = f"{MUST_HIT_BY} {round_.seed or ' '.join(round_.deck)} {hand.box}"
    return int.from_bytes(sha256(text.encode()).digest()[:8], "big")


def lucky_result(bet: SideBet) -> WagerResult:
    """A must-hit-by win, before it is paid. It comes beside the bet's own result."""
    return WagerResult(bet.name, "win", 0, 0, "", MUST_HIT_BY)


def paid(bet: SideBet, result: WagerResult, claims: Sequence[Claim], prize: Prize) -> WagerResult:
    """The result that made a claim, with its prize. `claims` are all those of the round."""
    claim, stake, cents = claims[prize.claim], result.stake_cents, prize.cents
    if claim.share == 1:
        split = sum(other.share == 1 for other in claims) > 1
        wins = "an equal part of the meter" if split else "the whole meter"
    elif claim.share:
        wins = f"{float(claim.share * 100):g}% of the meter"
    else:
        wins = "a fixed prize" if cents % stake else f"{cents // stake:,} times the bet"
    wins += f", {display_amount(cents)}"
    if result.line == MUST_HIT_BY:
        reason = f"the meter must hit, and does so on this bet: it wins {wins}"
    else:
        assert result.line
        reason = f"{bet.spoken(result.line)} wins {wins}; the bet itself is not returned"
    return replace(result, net_cents=cents - stake, reason=sentence(reason))
