"""Parses only JSON that every parser reads the same way, as a signature must mean one thing."""

import json
from typing import Any, NoReturn

MAX_JSON_MEGABYTES = 10
MAX_NESTING = 32


def parse(text: str | bytes) -> Any:
    """Parse JSON, or raise ValueError if it is invalid, repeats a key or nests too deeply."""
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_refuse)
    except RecursionError:
        raise _too_deep() from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"not valid JSON ({error})" if text.strip() else "empty") from None
    level = [value]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise _too_deep()
    return value


def _too_deep() -> ValueError:
    return ValueError(f"nested deeper than the limit of {MAX_NESTING}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("ambiguous JSON: an object has the same key twice")
    return members


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"not valid JSON ({constant} is not a number)")
