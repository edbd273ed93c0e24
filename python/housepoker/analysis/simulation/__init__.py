"""Playing random rounds in the core, and pricing the counts."""

from housepoker.analysis.simulation.dealing import deal
from housepoker.analysis.simulation.errors import CheckpointError, ClusterError
from housepoker.analysis.simulation.result import (
    Simulation,
    SimulationInterrupted,
    WagerSummary,
)
from housepoker.analysis.simulation.run import simulate
from housepoker.analysis.simulation.tally import MAX_ROUNDS

__all__ = [
    "MAX_ROUNDS",
    "CheckpointError",
    "ClusterError",
    "Simulation",
    "SimulationInterrupted",
    "WagerSummary",
    "deal",
    "simulate",
]
