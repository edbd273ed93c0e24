import json
import socket as sockets

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from housepoker.server import limits
from housepoker.server.errors import Refusal
from tests.server.client import PASSWORD, START, Client, Socket, metric, refused, request
from tests.server.harness import wait_for


def in_browser(client, **headers):
    client.headers = {"cookie": f"housepoker_session={client.session['token']}", **headers}
    return client


def test_other_origins_cannot_use_a_session(casino, guest):
    ann = guest().open("pai-gow")
    order = ann.order("bet", cents=500)
    for origin in ("https://evil.example", "null", "http://127.0.0.1:1", f"{casino.url}.example"):
        with refused(403, "bad_origin"):
            in_browser(ann, origin=origin).send(order)
        with pytest.raises(InvalidStatus, match="403"), ann.socket():
            pass
        for method in ("GET", "OPTIONS"):
            assert "access-control-allow-origin" not in ann.raw(method, "/me").headers
    with refused(403, "bad_origin"):
        in_browser(ann, **{"sec-fetch-site": "same-site"}).send(order)
    assert ann.balance == START
    with in_browser(ann, origin=casino.url).socket():
        assert not ann.send(order)["repeat"]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *(("localhost:80", 200), ("[::1]:80", 200), ("Casino.Example", 200)),
        *(("rebound.example", 400), ("127.0.0.1.example", 400), ("localhost@x", 400)),
    ],
)
def test_only_known_names_are_answered(casino, host, status):
    assert request(casino, "GET", "/healthz", headers={"host": host}).status_code == status


def test_the_client_is_served_safely(casino):
    for path, kind in (("/", "text/html"), ("/static/js/main.js", "text/javascript")):
        headers = request(casino, "GET", path).headers
        assert headers["content-type"].startswith(kind)
        assert headers["content-encoding"] == "gzip"
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
    for path in ("/static/%2e%2e/app.py", "/%2e%2e/app.py", "/static/%00", "/" + "x" * 300):
        assert request(casino, "GET", path).json()["error"]["code"] == "not_found"
    docs = request(casino, "GET", "/docs").text
    assert "POST /api/tables/{table_id}/actions" in docs
    assert "://" not in docs


def test_a_large_body_is_refused_before_it_is_sent(casino):
    with sockets.create_connection(("127.0.0.1", casino.port), 30) as connection:
        connection.sendall(
            b"POST /api/guests HTTP/1.1\r\nhost: localhost\r\ncontent-length: 999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    with refused(413, "too_large", "4,096 bytes"):
        Client(casino).call("POST", "/guests", content=iter([b" " * 3000] * 2))


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"\xff",
        b"[" * 4000,
        b'{"name": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"name": NaN}',
        b"[]",
    ],
    ids=range(7),
)
def test_nonsense_is_refused_in_words(casino, guest, body):
    headers = {"content-type": "application/json"}
    response = request(casino, "POST", "/api/guests", content=body, headers=headers)
    assert response.json()["error"]["code"] in ("invalid", "bad_request")
    with guest().socket(watch=False) as socket:
        socket.connection.send(body)
        assert socket.next()["error"]["code"] == "invalid"
        assert socket.so_far() == []


@pytest.mark.parametrize("headers", [{}, {"content-type": "application/x-www-form-urlencoded"}])
def test_json_sent_as_curl_sends_it_is_told_what_it_lacks(casino, headers):
    response = request(casino, "POST", "/api/guests", content=b'{"name": "Al"}', headers=headers)
    assert "Content-Type: application/json" in response.json()["error"]["message"]


def test_a_monitor_may_ask_for_the_head_alone(casino):
    assert request(casino, "HEAD", "/healthz").status_code == 200


def test_a_socket_needs_a_session_and_short_messages(casino, guest):
    with connect(casino.socket_url, proxy=None) as connection:
        assert Socket(connection).close_code() == 4401
    with guest().socket() as socket:
        socket.connection.send(" " * 4097)
        assert socket.close_code() == 1009


def test_a_player_has_eight_sockets_at_most(casino, guest):
    def open_more(left):
        if left:
            with ann.socket(watch=False):
                return open_more(left - 1)
        with connect(casino.socket_url, additional_headers=ann.headers, proxy=None) as connection:
            return Socket(connection).close_code()

    ann = guest()
    assert open_more(8) == 4429


def test_rates_are_limited(serve):
    def allowed(call, most):
        for count in range(most):
            if (response := call()).status_code == 429:
                assert int(response.headers["retry-after"]) >= 1
                return count
        pytest.fail("never refused")

    server = serve(rate_limits=True)
    ann, anyone = Client.guest(server).open("pai-gow"), Client(server)
    assert allowed(lambda: ann.raw("POST", f"{ann.here}/chat", json={"text": "hi"}), 15) >= 5
    assert allowed(lambda: ann.raw("POST", f"{ann.here}/reports", json={"reason": "x"}), 8) >= 5
    assert allowed(lambda: ann.raw("GET", "/me/cash.csv"), 10) >= 5
    # A client's own claim to another address counts for nothing.
    anyone.headers = {"x-forwarded-for": "192.0.2.1"}
    assert 19 <= allowed(lambda: anyone.raw("POST", "/guests"), 30) < 25
    # Accounts draw on the same allowance, which may have grown by one since.
    account = {"name": "", "password": PASSWORD}
    assert allowed(lambda: anyone.raw("POST", "/accounts", json=account), 4) <= 2
    assert (
        allowed(lambda: anyone.raw("POST", "/sessions", json={"name": "", "password": ""}), 15)
        >= 10
    )
    with ann.socket() as socket, pytest.raises(ConnectionClosed, match=r"4429|4408"):  # noqa: PT012
        for _ in range(2000):
            socket.send(type="ping")
        socket.next("nothing")


def test_a_callers_requests_and_refusals_take_turns_and_hold_up_nobody_else(serve):
    resting = {"SHARE": 1e-9, "BURST_SECONDS": 0, "MAX_REST_SECONDS": 60, "MAX_WAIT_SECONDS": 0.2}
    constants = {f"server.fair_share.{name}": value for name, value in resting.items()}
    server = serve(rate_limits=True, constants=constants)
    assert request(server, "GET", "/openapi.json").status_code == 200
    for path, host in (("/", "localhost"), ("/api/none", "localhost"), ("/", "rebound.example")):
        assert request(server, "GET", path, headers={"host": host}).status_code == 429
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with httpx.Client(transport=elsewhere, trust_env=False) as other:
        assert other.get(f"{server.url}/healthz").status_code == 200


def test_a_bucket_refills_at_its_rate():
    now = 0
    limiter = limits.Limiter(enabled=True, clock=lambda: now)
    for _ in range(5):
        limiter.take(limits.CHAT, "ann")
    with pytest.raises(Refusal, match="try again in 2 s"):
        limiter.take(limits.CHAT, "ann")
    limiter.take(limits.CHAT, "bo")
    now = 2
    limiter.take(limits.CHAT, "ann")
    with pytest.raises(Refusal):
        limiter.take(limits.CHAT, "ann")


def test_an_ipv6_network_counts_as_one_address():
    assert limits.address_key("2001:db8::1") == limits.address_key("2001:db8::2")
    assert limits.address_key("2001:db8::1") != limits.address_key("2001:db8:1::1")
    assert limits.address_key("::ffff:192.0.2.1") == "192.0.2.1"


def test_behind_a_trusted_proxy_the_cookie_is_secure(serve):
    server = serve(None, "--trust-proxy", "127.0.0.1", "--allow-host", "https://Casino.example/")
    headers = {"host": "casino.example", "x-forwarded-proto": "https"}

    def sign_up(origin):
        return request(server, "POST", "/api/guests", headers=headers | {"origin": origin})

    assert "; Secure" in sign_up("https://casino.example").headers["set-cookie"]
    assert sign_up("http://casino.example").status_code == 403


def test_metrics_count_and_logs_are_json(casino, guest):
    names = "housepoker_rounds_total", "housepoker_action_seconds_count"
    before = [metric(casino, name) for name in names]
    ann = guest().open("pai-gow")
    ann.deal()
    ann.act("house_way")
    assert [metric(casino, name) for name in names] == [before[0] + 1, before[1] + 3]
    wait_for(lambda: metric(casino, "housepoker_database_up"))
    routes = {json.loads(line).get("route") for line in casino.log.splitlines()}
    assert "/api/tables/{table_id}/actions" in routes
