"""Importing what the base install leaves out."""

from collections.abc import Iterator
from contextlib import contextmanager

from housepoker.errors import MissingExtraError


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a missing package, imported inside the block, into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        if isinstance(error, MissingExtraError) or (error.name or "").startswith("housepoker"):
            raise
        raise MissingExtraError(
            f"{feature} needs the {extra!r} extra ({error.name} is missing): "
            f'in housepoker\'s source folder, run: pip install ".[{extra}]"'
        ) from error
