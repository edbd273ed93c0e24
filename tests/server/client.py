"""A player's client, written from docs/protocol.md."""

import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from housepoker.table import stack

START = 1_000_000
PASSWORD = "correct horse"
FULL_HOUSE_WINS = stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c")


class RefusedError(Exception):
    def __init__(self, response):
        super().__init__(response.text)
        self.status = response.status_code
        self.code, self.message = (response.json()["error"][key] for key in ("code", "message"))


@contextmanager
def refused(status, code, words=""):
    with pytest.raises(RefusedError) as caught:
        yield
    assert (caught.value.status, caught.value.code) == (status, code)
    assert words in caught.value.message


def request(server, method, path, **options):
    """With no session, on a connection of its own."""
    return httpx.request(method, server.url + path, **_OPTIONS, **options)


# Loading certificates would take longer than most tests.
_OPTIONS = {"verify": False, "trust_env": False, "timeout": 60}


def metric(server, name):
    lines = request(server, "GET", "/metrics").text.splitlines()
    return next((float(line.split()[-1]) for line in lines if line.startswith(f"{name} ")), 0)


def cards_in(document):
    return set(re.findall(r"\b(?:[2-9TJQKA][cdhs]|Jk)\b", json.dumps(document)))


def new_id():
    return uuid.uuid4().hex


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def poster(client, order):
    return lambda: client.raw("POST", f"{client.here}/actions", json=order)


def operator_of(server, name="Pit Boss"):
    server.add_operator(name, PASSWORD)
    return Client(server, Client(server).post("/sessions", name=name, password=PASSWORD))


class Client:
    def __init__(self, server, session=None):
        self.server, self.session, self.table = server, session, None
        self.player = session and session["player"]
        self.headers = {"authorization": f"Bearer {session['token']}"} if session else {}

    @classmethod
    def guest(cls, server, **wishes):
        return cls(server, cls(server).post("/guests", **wishes))

    def at(self, server):
        """The same player, through another process or at another table."""
        other = Client(server, self.session)
        other.table = self.table
        return other

    def raw(self, method, path, **options):
        return request(self.server, method, f"/api{path}", headers=self.headers, **options)

    def call(self, method, path, **options):
        response = self.raw(method, path, **options)
        if response.is_error:
            raise RefusedError(response)
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.call("GET", path, params=query)

    def post(self, path, /, **body):
        return self.call("POST", path, json=body)

    def put(self, path, **body):
        return self.call("PUT", path, json=body)

    @property
    def here(self):
        return f"/tables/{self.table}"

    @property
    def state(self):
        return self.get(self.here)

    @property
    def view(self):
        return self.state["view"]

    @property
    def balance(self):
        return self.get("/me")["balance_cents"]

    def open(self, game, **wishes):
        """Sit at a free table."""
        self.table = self.post(f"/games/{game}/seat", alone=True, **wishes)["id"]
        return self

    def join(self, other, **wishes):
        self.table = self.post(f"{other.here}/seat", **wishes)["id"]
        return self

    def leave(self):
        self.call("DELETE", f"{self.here}/seat")

    def order(self, kind, client_seed=None, **fields):
        token, action = self.view["you"]["token"], {"type": kind, **fields}
        return {"id": new_id(), "token": token, "action": action, "client_seed": client_seed}

    def send(self, order):
        return self.post(f"{self.here}/actions", **order)

    def act(self, kind, **fields):
        return self.send(self.order(kind, **fields))

    def deal(self, cents=1000, cards=None, *, progressive=False, client_seed=None):
        if cards:
            self.server.stack(self.table, cards)
        self.act("bet", cents=cents)
        if progressive:
            self.act("bet", cents=100, wager="progressive")
        return self.act("deal", client_seed=client_seed)["table"]

    @contextmanager
    def socket(self, *, watch=True, **options):
        with connect(
            self.server.socket_url, additional_headers=self.headers, proxy=None, **options
        ) as connection:
            socket = Socket(connection)
            assert socket.next()["type"] == "hello"
            if watch:
                socket.send(type="watch", table=self.table)
                socket.next("table" if self.table else "lobby")
            yield socket


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind=None, such_that=lambda message: True):
        while True:
            message = json.loads(self.connection.recv(30))
            if kind in (None, message["type"]) and such_that(message):
                return message

    def so_far(self):
        """Everything that the server has sent and that is still unread."""
        self.send(type="ping")
        found = []
        while (message := self.next())["type"] != "pong":
            found.append(message)
        return found

    def close_code(self):
        with pytest.raises(Exception, match="received") as closed:
            self.next("nothing")
        return closed.value.rcvd.code
