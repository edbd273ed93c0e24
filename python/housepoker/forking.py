"""Letting a process fork while another thread is using the package.

The child has only the thread that forked, so it would wait for ever for a lock that another held.
"""

import os
import sys
from _thread import LockType, allocate_lock
from contextlib import suppress
from importlib import _bootstrap, import_module

# What a call may import. The user's own modules are not waited for, since they may never finish.
_PACKAGES = sys.stdlib_module_names | {"housepoker", "numpy", "pydantic"}
_locks: list[LockType] = []


def module_lock() -> LockType:
    """A lock for a module's cache, which a forked child finds open."""
    lock = allocate_lock()
    _locks.append(lock)
    return lock


def _open_locks() -> None:
    for lock in _locks:
        if lock.locked():
            lock.release()


def _finish_imports() -> None:
    """Modules load on first use, and Python locks each while it loads."""
    # No public name tells of a module that is locked but not yet in `sys.modules`.
    locked: dict[str, object] = vars(_bootstrap)["_module_locks"]
    finished: set[str] = set()
    while names := {name for name in set(locked) - finished if name.split(".")[0] in _PACKAGES}:
        finished |= names
        for name in names:
            with suppress(ImportError):
                import_module(name)


if sys.platform != "win32":
    os.register_at_fork(before=_finish_imports, after_in_child=_open_locks)
