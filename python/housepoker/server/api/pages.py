"""What a browser loads: the client's files, and a page that lists the API."""

from __future__ import annotations

import mimetypes
from html import escape
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

STATIC = Path(__file__).parents[1] / "static"
# Not left to the system, whose registry on Windows often calls a module plain text.
for _suffix, _type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
    mimetypes.add_type(_type, _suffix)
DOCS_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
h3 { margin: 1.5rem 0 0; font: bold 1rem ui-monospace, monospace; overflow-wrap: anywhere; }
p { margin: 0.25rem 0; }
td { padding: 0.1rem 1.5rem 0.1rem 0; vertical-align: top; }
"""


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(404)
        return await super().get_response(path, scope)


def files(folder: Path) -> ASGIApp:
    return GZipMiddleware(_Files(directory=folder, html=True, check_dir=False), compresslevel=6)


def docs_page(api: dict[str, Any]) -> str:
    topics: dict[str, list[str]] = {}
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            topic = operation.get("tags", ["Other"])[0]
            topics.setdefault(topic, []).append(_operation(method, path, operation))
    schemas = api["components"]["schemas"]
    topics["Shapes"] = [_shape(name, schema) for name, schema in schemas.items()]
    body = "".join(f"<h2>{escape(name)}</h2>{''.join(parts)}" for name, parts in topics.items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>housepoker API</title>'
        '<link rel="stylesheet" href="docs.css"><link rel="icon" href="data:,">'
        f"<main><h1>housepoker API</h1><p>{escape(api['info']['description'])}</p>"
        f'<p>For programs: <a href="openapi.json">openapi.json</a>.</p>{body}</main></html>'
    )


def _operation(method: str, path: str, operation: dict[str, Any]) -> str:
    rows = [(p["name"], _kind(p["schema"])) for p in operation.get("parameters", ())]
    answer = operation["responses"].get("200", {})
    for label, part in (("body", operation.get("requestBody", {})), ("answer", answer)):
        for media, content in part.get("content", {}).items():
            rows.append((label, _kind(content["schema"]) if content.get("schema") else media))
    text = escape(operation.get("description", ""))
    return f"<h3>{method.upper()} {escape(path)}</h3><p>{text}</p>{_table(rows)}"


def _shape(name: str, schema: dict[str, Any]) -> str:
    rows = [(key, _kind(field)) for key, field in schema.get("properties", {}).items()]
    return f'<h3 id="{escape(name)}">{escape(name)}</h3>{_table(rows)}'


def _table(rows: list[tuple[str, str]]) -> str:
    cells = (f"<tr><td><code>{escape(key)}</code></td><td>{kind}</td></tr>" for key, kind in rows)
    return f"<table>{''.join(cells)}</table>" if rows else ""


def _kind(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].rpartition("/")[2])
        return f'<a href="#{name}">{name}</a>'
    if "anyOf" in schema:
        return " or ".join(map(_kind, schema["anyOf"]))
    if "enum" in schema:
        return escape(", ".join(map(str, schema["enum"])))
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    return escape(schema.get("type", "any"))
