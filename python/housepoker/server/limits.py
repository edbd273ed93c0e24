"""Limits of rate: a token bucket for each key."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from math import ceil
from typing import NamedTuple

from housepoker.server.errors import Refusal

MAX_MESSAGE_BYTES = 4096
MAX_KEYS = 100_000


class Rate(NamedTuple):
    what: str
    burst: int
    per_second: float


NEWCOMERS = Rate("new players", 20, 1 / 6)
SIGN_INS = Rate("sign-ins", 10, 1 / 6)
SIGN_INS_BY_NAME = Rate("sign-ins to this account", 30, 1 / 2)
CHAT = Rate("chat messages", 5, 1 / 2)
PETITIONS = Rate("reports and requests to join", 5, 1 / 30)
EXPORTS = Rate("exports", 5, 1 / 10)
REQUESTS = Rate("requests", 120, 40)


class Limiter:
    def __init__(self, *, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled, self._clock = enabled, clock
        self._buckets: OrderedDict[tuple[Rate, Hashable], tuple[float, float]] = OrderedDict()

    def take(self, rate: Rate, key: Hashable) -> None:
        if not self._enabled:
            return
        now = self._clock()
        tokens, then = self._buckets.pop((rate, key), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
        self._buckets[rate, key] = (tokens - 1 if tokens >= 1 else tokens), now
        if len(self._buckets) > MAX_KEYS:
            self._buckets.popitem(last=False)
        if tokens < 1:
            wait = ceil((1 - tokens) / rate.per_second)
            message = f"too many {rate.what}: try again in {wait} s"
            raise Refusal("rate_limited", message, retry_after=wait)


@lru_cache(maxsize=4096)
def address_key(host: str) -> str:
    """One subscriber has a whole /64 of IPv6."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return host
