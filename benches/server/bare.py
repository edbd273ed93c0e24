"""The yardstick: bare FastAPI routes that commit one row, as durably as the casino does.

It uses the driver directly. One route commits on the event loop and one in FastAPI's thread pool;
the benchmark compares with whichever is faster.
"""

import sqlite3
import sys
import threading

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

location, port = sys.argv[1], int(sys.argv[2])
is_sqlite = "://" not in location
app = FastAPI()
local = threading.local()
# SQLite takes one writer at a time, and a lock queues them better than its own retries do.
turns = threading.Semaphore(1 if is_sqlite else 40)


class Row(BaseModel):
    text: str


def connection():
    if not hasattr(local, "connection"):
        if is_sqlite:
            local.connection = sqlite3.connect(location, isolation_level=None)
            local.connection.execute("PRAGMA journal_mode = WAL")
            local.connection.execute("PRAGMA synchronous = FULL")
        else:
            import psycopg

            local.connection = psycopg.connect(location, autocommit=True)
    return local.connection


def commit(row):
    connection().execute(f"INSERT INTO bare VALUES ({'?' if is_sqlite else '%s'})", (row.text,))
    return {"done": True}


@app.post("/loop")
async def on_the_loop(row: Row):
    return commit(row)


@app.post("/threads")
def in_a_thread(row: Row):
    with turns:
        return commit(row)


connection().execute("CREATE TABLE bare (text TEXT)")
uvicorn.run(app, port=port, log_level="warning", timeout_keep_alive=3600, backlog=4096)
