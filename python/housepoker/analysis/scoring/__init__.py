"""Scoring a strategy that is written in Python, on the simulator's deals and against best play."""

from housepoker.analysis.scoring.result import Mistake, Score
from housepoker.analysis.scoring.run import score_strategy

__all__ = ["Mistake", "Score", "score_strategy"]
