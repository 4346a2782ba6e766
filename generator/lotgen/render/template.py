"""Reads a Typst layout: one of ours, or a publisher's own.

Typst downloads any package that a document imports, and has no switch to stop that. So a layout of
one's own may import only files that it names outright, and those are held to the same rule.
"""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from lotgen.base.text import quoted, read_named
from lotgen.errors import InputError

Kind = Literal["book", "booklet", "slot", "drawing"]

_LAYOUTS = Path(__file__).with_name("layouts")
_MAX_MEGABYTES = 1
# A comment is passed over only if it cannot be the end of a string, raw text or block comment.
_COMMENT_LINE = re.compile(r'^[ \t]*//[^"`*\n\v\f\x85\u2028\u2029]*$', re.MULTILINE)
_PACKAGE = re.compile(r'"(@[\w-]+/[^"\n]*)"')
# This finds an import that does not follow a word of prose, and its file if that is a plain string.
_IMPORT = re.compile(
    r"(?:^|[^\w \t-]|\b(?:else|context|return|in|if|while|not|and|or)\b|(?<!\w)-)[ \t]*"
    r"\b(?:import|include)\b(?!-)"
    r'(?:[ \t]*"([^"\\@\n]+)"(?=[ \t]*(?:$|[:;}\])]|as\b|//))(?!\s*\.\w))?',
    re.MULTILINE,
)
# With these, a layout could put an import together while it runs.
_EVAL = re.compile(r"\beval\b|\bstd\b(?!\.\w)")


class Template(NamedTuple):
    source: str
    # The layout may read the files in this file's folder, and no others.
    path: Path


def shipped(kind: Kind) -> Template:
    """Return one of our layouts as a single text, so that a copy of it stands alone."""
    parts = [_LAYOUTS / f"{name}.typ" for name in ("board", kind)]
    return Template("".join(part.read_text(encoding="utf-8") for part in parts), parts[-1])


def own(path: Path) -> Template:
    """Read a publisher's layout. Raise InputError if it could reach for the network."""
    waiting, sources = [path], {}
    while waiting:
        file = waiting.pop()
        if file.resolve() not in sources:
            source = read_named(file, _MAX_MEGABYTES, f"the template {file}")
            sources[file.resolve()] = source
            for name in _imports(source, file):
                waiting.append((path if name.startswith("/") else file).parent / name.lstrip("/"))
    return Template(sources[path.resolve()], path)


def _imports(source: str, file: Path) -> list[str]:
    """Return the files that a layout imports."""
    code = _COMMENT_LINE.sub("", source)

    def refusal(found: re.Match[str], cause: str) -> InputError:
        line = code.count("\n", 0, found.end()) + 1
        return InputError(f"{file}:{line}: {cause}, as lotgen never uses the network to print")

    if found := _PACKAGE.search(code):
        raise refusal(found, f"the package {quoted(found[1], 80)} must be copied in as files")
    if found := _EVAL.search(code):
        raise refusal(found, f"a template may not use {found[0]}, which could import a package")
    imports = list(_IMPORT.finditer(code))
    if found := next((each for each in imports if not each[1]), None):
        raise refusal(found, 'an import or include must name a file outright, like "parts.typ"')
    return [each[1] for each in imports]
