"""Turning what pydantic finds into a message with the file, the key and the likely fix."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from housepoker.errors import RulesError, suggest
from housepoker.rules.model import Document, Model
from housepoker.rules.values import BadKeyError, shown

M = TypeVar("M", bound=Model)

_MAX_FAULTS = 5


def validate(model: type[M], table: dict[str, Any], label: str) -> M:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # An unknown key comes first: it is often the misspelling of a missing one.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    lines = [f"{label}: {_explain(model, fault)}" for fault in faults[:_MAX_FAULTS]]
    if len(faults) > _MAX_FAULTS:
        lines.append(f"and {len(faults) - _MAX_FAULTS} more")
    raise RulesError("\n".join(lines))


def _explain(model: type[Model], fault: ErrorDetails) -> str:
    place = list(fault["loc"])
    cause = fault.get("ctx", {}).get("error")
    if fault["type"] == "extra_forbidden":
        problem = _unknown_key(model, place[:-1], str(place[-1]))
    elif fault["type"] == "missing":
        problem = "this key is missing; add it"
    elif fault["type"] == "model_type":
        problem = f"must be a table of keys, not {shown(fault['input'])}"
    else:
        problem = str(cause or fault["msg"])
    if isinstance(cause, BadKeyError):
        place.append(cause.key)
        if cause.key in _keys(model) and len(place) > 1 and problem.startswith("unknown"):
            problem = _MISPLACED
    return f"{_spell(place)}: {problem}"


_MISPLACED = "this key belongs at the top of the file; move it above the first [section]"


def _unknown_key(model: type[Model], section: Sequence[int | str], key: str) -> str:
    owner = model
    for step in section:
        if isinstance(step, str):
            owner = next(_models_in(_annotations(owner)[step]))
    if section and key in _keys(model):
        return _MISPLACED
    return f"unknown key. {suggest(key, _keys(owner))}"


def _annotations(model: type[Model]) -> dict[str, object]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _keys(model: type[Model]) -> list[str]:
    return [*(["extends", "format"] if issubclass(model, Document) else []), *_annotations(model)]


def _models_in(annotation: object) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _spell(place: Sequence[int | str]) -> str:
    """``rule[3].front``, counting from 1 as a reader of the file would."""
    steps = (
        f"[{step + 1}]"
        if isinstance(step, int)
        else "." + (step if step.isprintable() and 0 < len(step) <= 60 else shown(step))
        for step in place
    )
    return "".join(steps).removeprefix(".")
