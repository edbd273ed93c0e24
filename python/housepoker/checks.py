"""Checking the arguments that many functions share: rounds, seeds, threads and the like."""

import os
from numbers import Integral

from housepoker.errors import InputError, InputTypeError

MAX_THREADS = 1024
_MAX_TEXT = 60


def whole_number(value: object, what: str, low: int, high: int) -> int:
    """A number from `low` to `high`, given as an integer, or as ``1e9`` or ``"1,000,000"``."""
    if type(value) is int and low <= value <= high:
        return value
    import re
    from decimal import Decimal

    if isinstance(value, str):
        text = value.strip()
        if len(text) > _MAX_TEXT:
            raise InputError(f"{what} is too long: the limit is {_MAX_TEXT} characters")
        if re.fullmatch(r"\d{1,3}([,_\s]\d{3})+", text):
            text = re.sub(r"\D", "", text)
        if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,9})?", text):
            raise InputError(f"{what} must be a whole number, not {text!r}")
        if re.fullmatch(r"\d{1,3}\.\d{3}", text):
            raise InputError(f"{what} {text!r} is ambiguous: leave out the point")
        number = Decimal(text)
    elif isinstance(value, float | Decimal):
        number = Decimal(value)
    elif isinstance(value, Integral) and not isinstance(value, bool):
        # Clamped, because turning a huge integer into a decimal takes quadratic time.
        number = Decimal(max(low - 1, min(int(value), high + 1)))
    else:
        raise InputTypeError(f"{what} must be a whole number, not {type(value).__name__}")
    if number.is_nan() or (low <= number <= high and number != int(number)):
        raise InputError(f"{what} must be a whole number, not {value}")
    if number < low:
        raise InputError(f"{what} must be at least {low:,}")
    if number > high:
        raise InputError(f"{what} must be at most {high:,}")
    return int(number)


def thread_count(threads: object) -> int:
    """The threads asked for; `None` is one for each core that this process may use."""
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise InputTypeError("progress must be a function of the work done and the work in all")


def check_simd(simd: object) -> None:
    """Only the type: the names that work are those of the machine that plays."""
    if not isinstance(simd, str | None):
        raise InputTypeError(f"simd must be a name such as 'scalar', not {type(simd).__name__}")
