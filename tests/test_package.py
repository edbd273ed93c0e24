import subprocess
import sys
from importlib.metadata import version

import pytest

import housepoker as hp
from housepoker.checks import whole_number
from housepoker.extras import needs_extra


def loaded_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return {name.split(".")[0] for name in done.stderr.split()}


@pytest.mark.parametrize(
    "code",
    [
        "import housepoker",
        "from housepoker.cli import main; main(['eval', 'As Kd'])",
        "from housepoker.cli import main; main(['--help'])",
    ],
)
def test_starting_loads_nothing_heavy(code):
    loaded = loaded_by(code)
    assert "housepoker" in loaded
    assert not loaded & {"numpy", "rich", "pydantic", "textual", "fastapi", "sqlalchemy", "dask"}


def test_every_exported_name_exists():
    assert all(hasattr(hp, name) for name in hp.__all__)
    assert not hasattr(hp, "evaluat")
    assert hp.__version__ == version("housepoker")


def test_a_missing_extra_says_what_to_install():
    with (
        pytest.raises(hp.MissingExtraError, match=r'pip install "\.\[tui\]"'),
        needs_extra("tui", "It"),
    ):
        import no_such_package  # noqa: F401


@pytest.mark.parametrize("given", [10**9, 1e9, "1e9", " 1E+9 ", "1,000,000,000", "1_000_000_000"])
def test_whole_numbers_as_people_write_them(given):
    assert whole_number(given, "rounds", 1, 10**15) == 10**9


def test_large_numbers_in_text_stay_exact():
    assert whole_number(str(2**64 - 1), "seed", 0, 2**64) == 2**64 - 1
