"""Connections to PostgreSQL that give up on a server which has stopped answering."""

from __future__ import annotations

from typing import Any

import psycopg
from psycopg.abc import RV, PQGen


class Connection(psycopg.Connection[Any]):
    """A frozen server keeps its sockets open, so no setting of libpq's or of its own would tell."""

    seconds: float

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        try:
            return super().wait(gen, interval, timeout or self.seconds)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError("it has stopped answering") from None
