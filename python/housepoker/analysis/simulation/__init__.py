"""Playing random rounds in the core, and pricing the counts."""

from housepoker.analysis.simulation.dealing import deal
from housepoker.analysis.simulation.errors import (
    CheckpointError,
    ClusterError,
    SimulationInterrupted,
)
from housepoker.analysis.simulation.result import Simulation
from housepoker.analysis.simulation.run import simulate

__all__ = [
    "CheckpointError",
    "ClusterError",
    "Simulation",
    "SimulationInterrupted",
    "deal",
    "simulate",
]
