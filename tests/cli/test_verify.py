import json
import subprocess
import sys

import pytest

from housepoker.table.codec import digest
from tests.server.stored_casino import EXPORT

COMMITMENT = json.loads(EXPORT.read_text())["commitment"]


def test_an_honest_round(cli):
    result = cli("verify", EXPORT, "--json").json
    assert result["valid"]
    # The dealer's king high does not qualify: the ante wins 10, and the progressive bet loses 1.
    assert [(hand["name"], hand["net"]) for hand in result["hands"]] == [
        ("Ann", "9.00"),
        ("Zoë", "-5.00"),
    ]
    run = cli("verify", EXPORT, "--commitment", COMMITMENT.upper(), "--client-seed", "lucky_7")
    assert (run.code, run.out[:9]) == (0, "Verified:")


@pytest.mark.parametrize("option", [("--commitment", "0" * 64), ("--client-seed", "lucky_8")])
def test_a_round_that_is_not_the_one_you_played(cli, option):
    run = cli("verify", EXPORT, *option)
    assert (run.code, run.out[:12]) == (1, "NOT VERIFIED")


def pay_less(export):
    history = export["history"]
    history["round"]["hands"][0]["results"][0]["net_cents"] -= 1
    history["sha256"] = digest({key: history[key] for key in history.keys() - {"sha256"}})


@pytest.mark.parametrize(
    ("alter", "problem"),
    [
        (lambda export: export.update(server_seed="ab" * 32), "does not match the commitment"),
        (lambda export: export.update(server_seed="é"), "64 hexadecimal digits"),
        (lambda export: export["client_seeds"].pop(), "not dealt from these seeds"),
        (
            lambda export: export["client_seeds"].insert(0, {"seat": 1, "seed": "x"}),
            "two client seeds",
        ),
        (lambda export: export["client_seeds"][0].update(seed="a\n2:b"), "a client seed is not"),
        (lambda export: export["history"]["round"]["dealer"].reverse(), "checksum"),
        (pay_less, "a replay gives another"),
    ],
)
def test_an_altered_round(cli, tmp_path, alter, problem):
    export, file = json.loads(EXPORT.read_text()), tmp_path / "round.json"
    alter(export)
    file.write_text(json.dumps(export))
    run = cli("verify", file, "--json")
    assert run.code == 1
    assert problem in json.loads(run.out)["problem"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_people_save_it(cli, tmp_path, encoding):
    text = json.dumps(
        json.loads(EXPORT.read_text()), indent="\t", ensure_ascii=False, sort_keys=True
    )
    (tmp_path / "round.json").write_text(text, encoding, newline="\r\n")
    assert cli("verify", tmp_path / "round.json", "--json").json["valid"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EXPORT.read_text()[:900], "cut off"),
        (" " * 2_000_000, "longer than the limit"),
        ('{"format": "housepoker-deal", "version": 2}', "upgrade housepoker"),
        ('{"error": {"code": "signed_out"}}', "this is not an exported round"),
        ("\n", "is not JSON"),
        ("[]", "must be a JSON object"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_export(cli, tmp_path, text, cause):
    (tmp_path / "round.json").write_text(text)
    run = cli("verify", tmp_path / "round.json")
    assert run.code == 2
    assert cause in run.err
    assert "cannot read" in cli("verify", tmp_path).err


def test_it_needs_only_the_base_install():
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['fastapi', 'sqlalchemy', 'argon2']));"
        "from housepoker.cli import main; main(['verify', '-'])"
    )
    command = [sys.executable, "-c", program]
    run = subprocess.run(command, input=EXPORT.read_bytes(), capture_output=True, check=True)
    assert run.stdout.startswith(b"Verified")
