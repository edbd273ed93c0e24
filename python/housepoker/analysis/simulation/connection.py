"""Reaching a Dask scheduler."""

import asyncio
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from housepoker.analysis.simulation.errors import ClusterError
from housepoker.errors import InputError, InputTypeError
from housepoker.extras import needs_extra
from housepoker.rules.values import shown

with needs_extra("cluster", "A cluster"):
    import distributed
    from distributed.deploy.cluster import Cluster as Deployment

Cluster: TypeAlias = str | distributed.Client | Deployment
"""A scheduler's address, a Dask client, or a cluster object such as `LocalCluster`."""

CONNECT_SECONDS = 5

_ADDRESS = r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]{1,253}|\[[\w:.%]{1,60}\]):([0-9]{1,5})"


@contextmanager
def connected(cluster: Cluster) -> Iterator[Any]:
    """A running client. One that the user gave stays open afterwards."""
    if isinstance(cluster, distributed.Client | Deployment) and cluster.asynchronous:
        raise InputError("an asynchronous Dask client cannot be used; give its scheduler's address")
    if isinstance(cluster, distributed.Client):
        if cluster.status != "running":
            raise ClusterError(f"the Dask client is {cluster.status}, not running")
        yield cluster
        return
    target = cluster if isinstance(cluster, Deployment) else _read_address(cluster)
    dask: Any = distributed
    try:
        if isinstance(target, str):
            _knock(target)
        client = dask.Client(target, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        # Whatever answers at a wrong port can make Dask fail in any way.
        cause = re.sub(r"^in <[^>]*>: (\w+: )?(\[.*?\] )?", "", str(error.__cause__ or error))
        raise ClusterError(
            f"cannot reach a Dask scheduler at {target}: {cause[:200] or 'no answer'}"
        ) from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=2)


def _knock(address: str) -> None:
    """A Dask client would wait for ever on a port that takes the connection and says nothing."""
    dask: Any = distributed

    async def identify() -> str:
        terms = dask.Security().get_connection_args("client")
        async with dask.rpc(address, timeout=CONNECT_SECONDS, connection_args=terms) as node:
            return str((await node.identity())["type"])

    # In a thread, since a notebook's own is running an event loop already.
    pool = ThreadPoolExecutor(1)
    try:
        kind = pool.submit(asyncio.run, asyncio.wait_for(identify(), CONNECT_SECONDS + 1)).result()
    except TimeoutError:
        raise OSError("no answer") from None
    finally:
        pool.shutdown(wait=False)
    if kind in ("Worker", "Nanny"):
        raise OSError("that is a worker's address")


def _read_address(given: object) -> str:
    """Checked here, because Dask takes some wrong addresses as a wish for a cluster of its own."""
    if not isinstance(given, str):
        raise InputTypeError(
            f"a cluster is a scheduler's address or a Dask client, not {type(given).__name__}"
        )
    address = given.strip().removesuffix("/")
    found = re.fullmatch(_ADDRESS, address)
    if not found or not 0 < int(found[1]) < 65536:
        raise InputError(
            f"{shown(given)} is not a scheduler's address; write tcp://HOST:PORT, as "
            "`dask scheduler` prints it (its port is 8786 unless it was given another)"
        )
    return address
