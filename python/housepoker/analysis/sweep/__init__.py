"""What one rule does to a game: its edge at each of several values."""

from housepoker.analysis.sweep.point import SweepPoint
from housepoker.analysis.sweep.result import Sweep
from housepoker.analysis.sweep.run import sweep
from housepoker.analysis.sweep.values import MAX_VALUES

__all__ = ["MAX_VALUES", "Sweep", "SweepPoint", "sweep"]
