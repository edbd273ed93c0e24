"""Uses an installed housepoker as a newcomer would: `python installed.py [EXTRA]`.

It needs nothing but the package, so that a dependency missing from an extra shows.
"""

import json
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import housepoker as hp

COMMAND = str(Path(sysconfig.get_path("scripts")) / "housepoker")


def run(*arguments, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", **options)


def document(*arguments):
    return json.loads(run(*arguments, "--json", check=True).stdout)


def base(folder):
    assert "site-packages" in hp.__file__, hp.__file__
    # The published edge is that of the Foxwoods way.
    (game := folder / "foxwoods-pai-gow.toml").write_text(
        'extends = "pai-gow"\nhouse_way = "foxwoods"\n'
    )
    result = document("simulate", str(game), "--rounds", "1e8", "--seed", "1")
    assert abs(result["house_edge"] - 0.02721) < 3 * result["standard_error"] < 0.0003
    assert document("eval", "As Ks Qs Js Ts")["category"] == "royal_flush"
    assert len(document("advise", "pai-gow", "9s 9h 4d 4c Ks 7h 2d")["options"]) == 20
    assert round(document("analyze", "caribbean-stud")["house_edge"], 5) == 0.05224
    assert hp.evaluate_many([[51, 47, 43, 39, 35]]).tolist() == [0x9EDCBA]
    assert hp.Table.restore(hp.Table("pai-gow").save()).phase == "betting"
    assert run("rules", "show", "pai-gow", "--toml").returncode == 0
    assert run("play", "pai-gow", input="bet 5\ndeal\n").returncode == 0
    for extra, command in (
        ("server", ["serve"]),
        ("report", ["report", "pai-gow", "-o", "a.html"]),
    ):
        refusal = run(*command, cwd=folder, timeout=60)
        assert refusal.returncode == 2
        assert f".[{extra}]" in refusal.stderr


def cluster(folder):
    from distributed import Client

    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        spread = hp.simulate("pai-gow", 10**7, 1, cluster=client)
    assert spread.outcomes == hp.simulate("pai-gow", 10**7, 1).outcomes


def frames(folder):
    assert hp.simulate("pai-gow", 1000).to_frame()["count"].sum() == 1000


def gym(folder):
    import gymnasium

    import housepoker.envs  # noqa: F401

    ids = [
        name for name, spec in gymnasium.registry.items() if "housepoker" in str(spec.entry_point)
    ]
    assert len(ids) >= 3
    for name in ids:
        assert gymnasium.make(name).reset(seed=1)[1]["action_mask"].any()


def postgres(folder):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        refusal = run("audit", "--db", f"postgresql://127.0.0.1:{unused.getsockname()[1]}/none")
    assert "refused" in refusal.stderr, refusal.stderr


def report(folder):
    for name in ("sheet.html", "sheet.xlsx"):
        run("report", "caribbean-stud", "-o", str(folder / name), check=True)
        assert (folder / name).stat().st_size > 5000


def server(folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    process = subprocess.Popen([COMMAND, "serve", "--port", str(port)], cwd=folder)
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        for path, expected in (("", b"<html"), ("healthz", b"ok"), ("openapi.json", b"paths")):
            assert expected in urlopen(f"http://127.0.0.1:{port}/{path}").read()
    finally:
        process.terminate()
        process.wait()
    run("audit", cwd=folder, check=True)


def tui(folder):
    import os
    import pty

    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([COMMAND, "play", "pai-gow"], **streams)
    os.close(theirs)
    shown = b""
    try:
        while b"Deal" not in shown:
            shown += os.read(ours, 65536)
    finally:
        process.kill()
    assert b"\x1b[?1049h" in shown, "the table fills the screen"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        globals()[sys.argv[1] if sys.argv[1:] else "base"](Path(scratch))
    print("works")
