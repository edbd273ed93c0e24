import copy
import inspect
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from housepoker.games.records import record


class Shape:
    name: str
    cards: tuple[str, ...] = ()
    cents: int | None = None


def shaped(decorator):
    members = {"__annotations__": Shape.__annotations__, "cards": (), "cents": None}
    return decorator(type("Shape", (), members))


def test_a_record_is_what_a_frozen_dataclass_is():
    quick, plain = shaped(record), shaped(dataclass(frozen=True, slots=True))
    assert inspect.signature(quick) == inspect.signature(plain)
    for given, named in ((("a",), {}), (("a", ("As",), 5), {}), ((), {"cents": 1, "name": "b"})):
        one, other = quick(*given, **named), plain(*given, **named)
        assert (asdict(one), repr(one), hash(one)) == (asdict(other), repr(other), hash(other))
        assert copy.deepcopy(one) == one != replace(one, name="c")
    with pytest.raises(FrozenInstanceError):
        quick("a").name = "b"
    with pytest.raises(TypeError, match=r"Shape.__init__\(\) missing .* 'name'"):
        quick()


@pytest.mark.parametrize(
    "members", [{"cards": field(default_factory=list)}, {"__post_init__": lambda _: None}]
)
def test_what_a_record_would_skip_is_refused(members):
    with pytest.raises(TypeError, match="plain defaults only"):
        record(type("Shape", (), {"__annotations__": {"cards": list}, **members}))
