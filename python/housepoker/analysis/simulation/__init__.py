"""Playing random rounds in the core, and pricing the counts."""

from housepoker.analysis.simulation.result import (
    Simulation,
    SimulationInterrupted,
    WagerSummary,
)
from housepoker.analysis.simulation.run import MAX_ROUNDS, deal, simulate

__all__ = ["MAX_ROUNDS", "Simulation", "SimulationInterrupted", "WagerSummary", "deal", "simulate"]
