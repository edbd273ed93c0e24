"""Reading a TOML file as people really save it, and saying what is wrong when it is not TOML."""

import json
import re
import stat
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from housepoker.errors import RulesError
from housepoker.rules.values import shown

MAX_FILE_BYTES = 256 * 1024
MAX_LINE_LENGTH = 5_000
_MAX_DOTS = 100


def read_toml(path: Path, label: str) -> dict[str, Any]:
    lines = re.split(r"\r\n|\r|\n", _read_text(path, label))
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise RulesError(
                f"{label}: line {number} is too long: the limit is {MAX_LINE_LENGTH:,} characters"
            )
        # tomllib takes quadratic time and memory over the parts of a dotted key.
        if line.count(".") > _MAX_DOTS and not line.lstrip().startswith("#"):
            raise RulesError(f"{label}: line {number} has more than {_MAX_DOTS} dots; split it")
    try:
        table = _parse(lines)
    except tomllib.TOMLDecodeError as error:
        raise RulesError(f"{label}: {_explain_syntax(str(error), lines)}") from None
    except (RecursionError, ArithmeticError, ValueError):
        raise RulesError(f"{label}: a value is too large or too deeply nested") from None
    if not table:
        raise RulesError(f"{label}: the file is empty")
    return table


def _parse(lines: list[str]) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines), parse_float=Decimal)
    except tomllib.TOMLDecodeError:
        return tomllib.loads("\n".join(map(_mend, lines)), parse_float=Decimal)


def _mend(line: str) -> str:
    """Undo what typing or pasting does to a line, where that can mean only one thing."""
    if re.fullmatch(r"\s*```\w*\s*", line):
        return ""
    line = re.sub(r"[\u00a0\u2000-\u200a\u202f\u3000]", " ", line)
    line = re.sub(r"[\u200b\ufeff]", "", line)
    if '"' not in line:
        line = re.sub(r"[\u201c-\u201e]", '"', line)
    return re.sub(r"(?i)^\s*[\w.-]+\s*=\s*(true|false)\b", lambda found: found[0].lower(), line)


def _read_text(path: Path, label: str) -> str:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError(0, "it is not a regular file")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RulesError(f"{label}: cannot read the file: {reason}") from None
    if len(data) > MAX_FILE_BYTES:
        raise RulesError(
            f"{label}: the file is too large: the limit is {MAX_FILE_BYTES // 1024} KiB"
        )
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RulesError(
            f"{label}: line {line} is not {error.encoding.upper()} text; save the file as UTF-8"
        ) from None


_SYNTAX_FIXES = (
    (r"[\u2018-\u201f]", 'use straight quotes, as in "text"'),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*[0-9.]+\s*%", 'put a percentage in quotes, as in "5%"'),
    (r"=\s*[0-9.]+\s*([:/]|to\b|for\b)", 'put a price in quotes, as in "3:2"'),
    (r"=\s*[0-9]+[, '][0-9]", "write numbers as 25000 or 5.10, with no thousands separator"),
    (r"=\s*\.[0-9]", "put a zero before the point, as in 0.05"),
    (r"=\s*[$€£]", "leave out the currency sign"),
    (r'=\s*"[^"]*\\', "write a path with / in place of \\"),
    (r"=\s*(#|$)", "give the key a value, or remove the line"),
    (r"=\s*(?!true|false)[A-Za-z]|=\s*[0-9]+-", 'put text in quotes, as in "text"'),
    (r",\s*}", "remove the comma before }"),
    (r"{[^}]*$", "keep all from { to } on one line"),
    (r"[{,]\s*\w+\s*:", "write key = value"),
    (r'{.*["\w]\s+\w+\s*=', "put a comma between the keys"),
    (r"^\s*(//|;)", "start a comment with #"),
    (r"^\s*[\w-]+\s*:", "write key = value"),
    (r"^\s*\w+( \w+)+\s*=", "join the words of a key with _"),
)


def _explain_syntax(message: str, lines: list[str]) -> str:
    found = re.search(r"at line (\d+)", message)
    line = lines[int(found[1]) - 1] if found else lines[-1]
    fix = next((fix for pattern, fix in _SYNTAX_FIXES if re.search(pattern, line)), None)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        fix = "it is given twice; remove one"
    quoted = f" in {shown(line.strip())}" if line.strip() else ""
    return f"not valid TOML: {message[:200]}{quoted}" + (f"; {fix}" if fix else "")
