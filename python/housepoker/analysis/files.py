"""Writing the files of a long job: checked before it starts, and replaced whole."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from time import sleep
from typing import TypeAlias, cast
from zlib import crc32

from housepoker.errors import InputError, InputTypeError

File: TypeAlias = str | PathLike[str]


def each_file(output: File | Sequence[File]) -> Sequence[File]:
    return output if isinstance(output, list | tuple) else [cast(File, output)]


def writable(file: object, what: str, error: type[InputError] = InputError) -> Path:
    """The real path of a file that can be written. Drafts of it that a kill left are removed."""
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
        with suppress(FileNotFoundError):
            # Unlike `exists`, this raises for a name that is too long, or a loop of links.
            if not stat.S_ISREG(path.stat().st_mode):
                raise ValueError("it is not an ordinary file")
            if not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
        for stale in path.parent.glob(_draft_name(path, "*")):
            with suppress(OSError):
                stale.unlink()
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
            _replace(draft, path)
    except OSError as fault:
        raise error(f"cannot write {path}: {fault.strerror}") from None


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for tries in range(8):
        with suppress(PermissionError):
            draft.replace(path)
            return
        sleep(0.01 * 2**tries)
    draft.replace(path)


def _draft_name(path: Path, token: str) -> str:
    """Of a fixed length, since the file's own name may be as long as a name can be."""
    return f".housepoker-{crc32(os.fsencode(path.name)):08x}-{token}.tmp"


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = path.with_name(_draft_name(path, os.urandom(6).hex()))
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
