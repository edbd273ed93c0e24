import gc
import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from housepoker.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait on a server or a timer, so one more worker than cores finishes sooner."""
    return (yield) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share servers, a browser and solutions, so one worker runs them all."""
    for item in items:
        folder = item.nodeid.partition("::")[0].split("/")[:2][-1]
        item.add_marker(pytest.mark.xdist_group(folder))


def pytest_collection_finish():
    """The modules and tests last for the whole run, so the collector need not walk them again."""
    gc.freeze()


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process."""
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
