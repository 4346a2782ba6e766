"""Parses YAML into raw strings, lists and mappings, and notes the line of every key.

YAML's own typing is not used: it reads `no` as false, `010` as 8 and `1:3` as 63.
"""

import re
from typing import NamedTuple

import yaml

from lotgen.base.dates import looks_like_date, parse_date, parse_month_day, weekday_named
from lotgen.base.text import plain
from lotgen.errors import InputError
from lotgen.profile import pasted

MAX_VALUES = 200_000
MAX_YAML_NESTING = 20

Raw = str | list["Raw"] | dict[str, "Raw"] | None
KeyPath = tuple[str, ...]

# These keys of a profile or a book take any text, so nothing else would notice a missing part.
_TEXT_KEYS = ("title", "label", "note", "author", "id", "publisher", "copyright", "introduction")
_NULL = "tag:yaml.org,2002:null"
_MERGE = "tag:yaml.org,2002:merge"


class Mark(NamedTuple):
    """A mark says where a key is written."""

    file: str
    line: int
    path: KeyPath = ()

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f": {'.'.join(self.path)}" if self.path else "")

    def error(self, cause: object) -> InputError:
        return InputError(f"{self}: {cause}")


class Tree(NamedTuple):
    file: str
    raw: Raw
    lines: dict[KeyPath, int]

    def mark(self, path: KeyPath) -> Mark:
        """Return the mark of a key, or of the nearest one around it if it is not written."""
        known = (path[:length] for length in range(len(path), 0, -1) if path[:length] in self.lines)
        return Mark(self.file, self.lines.get(next(known, ()), 1), path)


def spelt(word: str) -> str:
    """Return a key or a name in lower case, with underscores between its words."""
    return re.sub(r"[-\s]+", "_", plain(word).strip().lower())


def parse(text: str, file: str) -> Tree:
    """Parse a file's text, or raise InputError with the line and the cause."""
    try:
        root = pasted.compose(text)
    except yaml.MarkedYAMLError as error:
        # An open quote is only noticed at the end of the file.
        mark = error.context_mark if "quoted" in (error.context or "") else error.problem_mark
        line = mark.line + 1 if mark else 1
        cause = ", ".join(filter(None, (error.context, error.problem)))
        raise Mark(file, line).error(f"not valid YAML: {pasted.explained(cause)}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise Mark(file, line).error(f"not valid YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        raise Mark(file, 1).error(f"nested deeper than the limit of {MAX_YAML_NESTING}") from None
    walk = _Walk(file, aliases=set(re.findall(r"\*([\w-]+)", text)))
    return Tree(file, walk.raw(root, (), 0) if root else None, walk.lines)


class _Walk:
    """Turns PyYAML's nodes into raw values, within limits on their count and depth."""

    def __init__(self, file: str, aliases: set[str]) -> None:
        self._file, self._aliases = file, aliases
        self._values = 0
        self.lines: dict[KeyPath, int] = {}

    def raw(self, node: yaml.Node, path: KeyPath, depth: int) -> Raw:
        self._count(node, depth)
        if isinstance(node, yaml.ScalarNode):
            is_text = bool(path) and path[-1] in _TEXT_KEYS
            cut = pasted.cut_from(node, self._aliases) if is_text else None
            if cut:
                raise self._mark(node, path).error(f'YAML takes {cut}: put the text in quotes (")')
            return None if node.tag == _NULL else str(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.raw(item, path, depth + 1) for item in node.value]
        mapping = {}
        for key, (line, value) in self._members(node, path, depth).items():
            self.lines[*path, key] = line
            mapping[key] = self.raw(value, (*path, key), depth + 1)
        return mapping

    def _count(self, node: yaml.Node, depth: int) -> None:
        self._values += 1
        if self._values > MAX_VALUES:
            cause = f"with its aliases expanded, it is over the limit of {MAX_VALUES:,} values"
            raise self._mark(node).error(cause)
        if depth > MAX_YAML_NESTING:
            cause = f"nested deeper than the limit of {MAX_YAML_NESTING}, or an alias holds itself"
            raise self._mark(node).error(cause)

    def _members(
        self, node: yaml.Node, path: KeyPath, depth: int
    ) -> dict[str, tuple[int, yaml.Node]]:
        """Return a mapping's keys with their lines. Its own win over those that `<<` merges in."""
        own: dict[str, tuple[int, yaml.Node]] = {}
        merged: dict[str, tuple[int, yaml.Node]] = {}
        for key_node, value in node.value:
            self._count(key_node, depth)
            if key_node.tag == _MERGE:
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    self._count(source, depth)
                    if not isinstance(source, yaml.MappingNode):
                        raise self._mark(key_node, path).error("<< can only merge a mapping")
                    merged = self._members(source, path, depth + 1) | merged
                continue
            key = self._key(key_node, path)
            if key in own:
                cause = f"duplicate key; it is also on line {own[key][0]}"
                raise self._mark(key_node, (*path, key)).error(cause)
            own[key] = key_node.start_mark.line + 1, value
        return merged | own

    def _key(self, node: yaml.Node, path: KeyPath) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise self._mark(node, path).error("a key must be plain text")
        text = plain(node.value)
        if path not in (("from",), ("yearly",), ("dates",)) and not looks_like_date(text):
            return weekday_named(text) or spelt(text)
        try:
            return parse_month_day(text) if path == ("yearly",) else parse_date(text).isoformat()
        except InputError as error:
            is_yearly = path == ("dates",) and re.fullmatch(r"\d\d?-\d\d?", text)
            advice = ". A day of every year belongs under yearly" if is_yearly else ""
            raise self._mark(node, path).error(f"{error}{advice}") from None

    def _mark(self, node: yaml.Node, path: KeyPath = ()) -> Mark:
        return Mark(self._file, node.start_mark.line + 1, path)
