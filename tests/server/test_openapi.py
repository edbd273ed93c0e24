"""Schemathesis calls every route, with good and bad input, on a server of our own."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.marks import slow
from tests.server.client import Client, operator_of, request
from tests.server.databases import KINDS

CHECKS = [
    *(not_a_server_error, status_code_conformance),
    *(content_type_conformance, response_schema_conformance),
]


def fuzz(server, examples):
    # An operator with a hand in play and a round behind it gets past the most doors.
    player = operator_of(server).open("caribbean-stud")
    player.deal(progressive=True)
    player.act("raise")
    player.deal()
    real = {"table_id": player.table, "number": 1, "room": 1, "game": "caribbean-stud"}
    real |= {"name": "caribbean-stud", "base": "EUR", "quote": "USD"}
    api = schemathesis.openapi.from_dict(request(server, "GET", "/openapi.json").json())
    operations = [found.ok() for found in api.get_all_operations()]
    assert len(operations) > 35
    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        caller = Client.guest(server) if operation.path.endswith("/current") else player
        modes = schemathesis.GenerationMode
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])
        _check_operation(server, caller, cases, real, examples)
    server.check_books()


def _check_operation(server, caller, cases, real, examples):
    @settings(max_examples=examples)
    @given(cases, st.booleans())
    def check(case, use_real_ids):
        if use_real_ids and case.path_parameters:
            case.path_parameters = {k: real.get(k, v) for k, v in case.path_parameters.items()}
        case.call_and_validate(
            base_url=server.url, headers=caller.headers, checks=CHECKS, timeout=120
        )

    check()


@pytest.mark.parametrize(
    ("db", "examples"),
    # PostgreSQL refuses more than SQLite does, such as a NUL in text.
    [
        ("postgres", 2),
        slow("postgres", 8),
        *(pytest.param(db, 200, marks=pytest.mark.exhaustive) for db in KINDS),
    ],
    indirect=["db"],
)
def test_no_input_causes_a_server_error(serve, db, examples, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    fuzz(serve(db, "--no-presets", "--rules", "caribbean-stud", "--turn-seconds", 3600), examples)
