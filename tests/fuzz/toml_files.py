"""What the harnesses for rule files, house ways and strategy files share."""

import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import tomli_w

from housepoker import RulesError
from housepoker.rules import files
from housepoker.rules.loading import PRESETS, other_shelves
from tests.fuzz.trees import mutate_tree

SHIPPED = [shelf.folder for shelf in (PRESETS, *other_shelves())]


@contextmanager
def saved(data):
    """`data` as a file in a new folder. A path in it reaches that folder and the presets only."""
    read_toml = files.read_toml

    def confined(path, label):
        if path.parent != Path(folder) and path.parent not in SHIPPED:
            raise RulesError("this path leaves the fuzzer's folder")
        return read_toml(path, label)

    with TemporaryDirectory() as folder, patch.object(files, "read_toml", confined):
        path = Path(folder, "input.toml")
        path.write_bytes(data)
        yield path


def assert_fit_to_show(message, start):
    assert message.isprintable(), ascii(message)
    assert message.startswith(start), message
    assert len(message) < 2000


def load_and_round_trip(load, data):
    """What `load` makes of the file, or None if it refuses with a message fit for a terminal."""
    with saved(data) as path:
        try:
            loaded = load(path)
        except RulesError as error:
            loaded, message = None, str(error)
        if loaded is None:
            assert_fit_to_show(message, str(path))
            return None
        path.write_bytes(loaded.to_toml().encode())
        again = load(path)
    assert (again, hash(again), again.fingerprint) == (loaded, hash(loaded), loaded.fingerprint)
    return loaded


def mutate(data, donor, random):
    """The file with one key changed, or None if it is not TOML."""
    with suppress(ValueError, RecursionError):
        if tree := tomllib.loads(data.decode()):
            mutate_tree(tree, tomllib.loads(donor.decode()), random)
            return tomli_w.dumps(tree).encode()
    return None
