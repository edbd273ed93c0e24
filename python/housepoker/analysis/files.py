"""Writing the files of a long job: checked before it starts, and replaced whole."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from housepoker.errors import InputError, InputTypeError

File: TypeAlias = str | PathLike[str]


def writable(file: object, what: str, error: type[InputError] = InputError) -> Path:
    """The real path of a file that can be written. Nothing there is changed."""
    if not isinstance(file, str | PathLike):
        raise InputTypeError(f"{what} is a path, not {type(file).__name__}")
    try:
        if not (name := os.fspath(file)).strip():
            raise ValueError("the name is empty")
        path = Path(name).expanduser().resolve()
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise ValueError("it is a folder")
        if not path.parent.is_dir():
            raise ValueError(f"there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            raise ValueError("it is not an ordinary file")
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        with _draft(path) as draft:
            draft.touch()
    except (OSError, ValueError, TypeError, RuntimeError) as fault:
        reason = getattr(fault, "strerror", None) or fault
        raise error(f"cannot write {what} {str(file)[:200]!r}: {reason}") from None
    return path


def write_whole(path: Path, content: bytes, error: type[InputError] = InputError) -> None:
    """After a crash or a power cut, the file holds either what it held before or `content`."""
    try:
        with _draft(path) as draft:
            with draft.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    except OSError as fault:
        raise error(f"cannot write {path}: {fault.strerror}") from None


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".housepoker-{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
