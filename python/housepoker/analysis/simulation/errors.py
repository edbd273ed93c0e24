"""What can go wrong with a long run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from housepoker.errors import HousePokerError, InputError

if TYPE_CHECKING:
    from housepoker.analysis.simulation.result import Simulation


class CheckpointError(InputError):
    """A checkpoint is another run's, is damaged, or cannot be written."""


class ClusterError(HousePokerError):
    """A cluster cannot be reached or was lost, or one of its workers is refused."""

    result: Simulation | None = None
    """The rounds that were done by then, if any."""
