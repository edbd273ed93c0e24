"""What can go wrong with a long run."""

from housepoker.analysis.simulation.result import Simulation
from housepoker.errors import HousePokerError, InputError


class SimulationInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a simulation. `result` covers the rounds that were done."""

    def __init__(self, result: Simulation) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"stopped after {self.result.rounds:,} rounds"


class CheckpointError(InputError):
    """A checkpoint is another run's, is damaged, or cannot be written."""


class ClusterError(HousePokerError):
    """A cluster cannot be reached or was lost, or one of its workers is refused."""

    result: Simulation | None = None
    """The rounds that were done by then, if any."""
