"""Released routes keep their parameters, and the JSON keys of their requests and answers."""

import tempfile

from tests.released.samples import assert_kept, load
from tests.server.client import request
from tests.server.forked import ForkedServer


def keys_of(schema, document, within=()):
    """The keys that `schema` allows, as a tree, whatever its parts are named."""
    if reference := schema.get("$ref"):
        if reference in within:
            return {}
        found = document["components"]["schemas"][reference.rpartition("/")[2]]
        return keys_of(found, document, (*within, reference))
    keys = {
        key: keys_of(value, document, within) for key, value in schema.get("properties", {}).items()
    }
    parts = [part for word in ("anyOf", "oneOf", "allOf") for part in schema.get(word, ())]
    parts += [schema.get("items"), schema.get("additionalProperties")]
    for part in parts:
        if isinstance(part, dict):
            keys = merged(keys, keys_of(part, document, within))
    return keys


def merged(first, second):
    return {key: merged(first.get(key, {}), second.get(key, {})) for key in first | second}


def describe(operation, document):
    def bodies(holder):
        content = holder.get("content", {})
        return {kind: keys_of(body.get("schema", {}), document) for kind, body in content.items()}

    parameters = operation.get("parameters", ())
    return {
        "id": operation["operationId"],
        "parameters": {one["name"]: one["in"] for one in parameters},
        "required": sorted(one["name"] for one in parameters if one.get("required")),
        "request": bodies(operation.get("requestBody", {})),
        "answers": {status: bodies(answer) for status, answer in operation["responses"].items()},
    }


def record():
    with tempfile.TemporaryDirectory() as folder, ForkedServer(folder) as server:
        document = request(server, "GET", "/openapi.json").json()
    return {
        f"{method.upper()} {path}": describe(operation, document)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def test_routes_and_their_keys_are_kept():
    assert_kept(load("routes"), record(), "routes")
