"""What a client can do to a connection, beneath the routes."""

import json
import socket as sockets
import time
from contextlib import suppress

import pytest

from tests.server.client import Client, at_once, metric, new_id

HEAD = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n"


def connect(server):
    return sockets.create_connection(("127.0.0.1", server.port), 30)


def answer(server, sent):
    """All that comes before the server closes the connection."""
    received = b""
    with connect(server) as connection, suppress(ConnectionResetError):
        with suppress(ConnectionError):
            connection.sendall(sent)
        while more := connection.recv(65536):
            received += more
    return received


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (b"x: " + b"a" * 16_000 + b"\r\n", 200),
        (b"x: " + b"a" * 21_000 + b"\r\n", 400),
        (b"x: a\r\n" * 20_000, 400),
    ],
    ids=["within", "long", "many"],
)
def test_a_requests_head_has_a_limit(casino, lines, status):
    sent = HEAD + b"connection: close\r\n" + lines + b"\r\n"
    assert answer(casino, sent).startswith(b"HTTP/1.1 %d" % status)


def test_the_limit_holds_for_trailers_and_for_each_request_alone(casino):
    long = HEAD + b"x: " + b"a" * 15_000 + b"\r\n"
    both = answer(casino, long + b"\r\n" + long + b"connection: close\r\n\r\n")
    assert both.count(b"HTTP/1.1 200") == 2
    trailers = b"transfer-encoding: chunked\r\n\r\n0\r\n" + b"x: a\r\n" * 20_000 + b"\r\n"
    assert answer(casino, HEAD + trailers).startswith(b"HTTP/1.1 400")


def test_a_trailer_is_no_header(casino):
    start = b"GET /api/me HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n"
    start += b"transfer-encoding: chunked\r\n"
    line = b"authorization: Bearer %b\r\n" % Client.guest(casino).session["token"].encode()
    assert answer(casino, start + line + b"\r\n0\r\n\r\n").startswith(b"HTTP/1.1 200")
    assert answer(casino, start + b"\r\n0\r\n" + line + b"\r\n").startswith(b"HTTP/1.1 401")


def test_a_request_is_answered_before_the_nonsense_that_follows_it(casino):
    answers = answer(casino, HEAD + b"\r\n\0\r\n\r\n").split(b"HTTP/1.1 ")[1:]
    assert [each[:3] for each in answers] == [b"200", b"400"]


def offer_of_http_2(name, *, chunked, last):
    body = json.dumps({"name": name, "currency": "EUR"}).encode()
    framed = b"transfer-encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n"
    return (
        b"POST /api/guests HTTP/1.1\r\nhost: localhost\r\nupgrade: h2c\r\n"
        b"http2-settings: AAMAAABk\r\ncontent-type: application/json\r\n"
        b"connection: upgrade, http2-settings%b\r\n" % (b", close" * last)
    ) + (framed if chunked else b"content-length: %d\r\n\r\n%b") % (len(body), body)


@pytest.mark.parametrize("piece", [1, 100, 10_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_offer_of_http_2_loses_no_body(casino, chunked, piece):
    names = [new_id()[:20] for _ in range(3)]
    sent = b"".join(offer_of_http_2(n, chunked=chunked, last=n == names[-1]) for n in names)
    with connect(casino) as connection:
        connection.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_NODELAY, 1)
        for start in range(0, len(sent), piece):
            connection.sendall(sent[start : start + piece])
            time.sleep(0.0002)
        answers = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    players = [json.loads(each.partition(b"\r\n\r\n")[2])["player"] for each in answers]
    assert [(each["name"], each["currency"]) for each in players] == [(n, "EUR") for n in names]


def test_a_request_that_never_comes_is_not_waited_for(serve):
    waits = {"server.api.connections.HEAD_SECONDS": 1, "server.api.guard.BODY_SECONDS": 1}
    server = serve(constants=waits)
    unfinished = b"", HEAD, HEAD + b"\r\n" + HEAD, HEAD + b"content-length: 9\r\n\r\n{"
    with Client.guest(server).socket() as socket:
        answers = at_once(*(lambda sent=sent: answer(server, sent) for sent in unfinished))
        assert [each[9:12] for each in answers] == [b"", b"", b"200", b"400"]
        assert socket.so_far() == []


def test_a_slow_reader_holds_up_no_table_and_is_told_why_it_was_dropped(serve):
    server = serve()
    ann, watcher = Client.guest(server).open("five-card-poker"), Client.guest(server)
    slow = sockets.socket()
    slow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    # With small segments the kernel keeps little for it, and the server's queue fills sooner.
    slow.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_MAXSEG, 536)
    slow.connect(("127.0.0.1", server.port))
    watcher.table = ann.table
    with watcher.socket(sock=slow, max_queue=1) as unread, ann.socket() as socket:
        token = ann.view["you"]["token"]
        for step in range(5000):
            action = {"type": "bet", "cents": 100 + step}
            socket.send(type="act", table=ann.table, id=new_id(), token=token, action=action)
            token = socket.next("done")["table"]["view"]["you"]["token"]
            if step % 50 == 0 and metric(server, "housepoker_sockets") == 1:
                break
        else:
            pytest.fail("the client that reads nothing was never dropped")
        time.sleep(1.2)
        assert unread.close_code() == 4408
