"""Chooses the fonts of a PDF: the user's own, then Typst's, then those that are installed."""

import atexit
import json
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import typst

from lotgen.base.text import read_limited
from lotgen.errors import InputError

MAX_FONT_MEGABYTES = 200
BUILT_IN = "Libertinus Serif"
# Han characters have other shapes in Chinese and Korean fonts, so these families are tried first.
_JAPANESE = re.compile(r"\bJP\b|IPA|Hiragino(?! Sans GB)|Yu ?Gothic|Meiryo|MS P?Gothic|Takao|BIZ")
# Typst's own Arabic is monospaced, so these are tried before it.
_ARABIC = re.compile("^(Noto (Naskh|Sans) Arabic|DejaVu Sans|Arial)$")
# This Typst document lists the characters to which a font gives no ink.
_BLANKS = b"""
#set text(font: sys.inputs.family, fallback: false, top-edge: "bounds", bottom-edge: "bounds")
#context [#metadata(sys.inputs.text.codepoints().filter(c => measure(c).height == 0pt)) <blank>]
"""


class Fonts(NamedTuple):
    found: typst.Fonts
    # These are the families in the order in which they are tried. Typst then tries all others.
    order: list[Any]


def fonts_for(text: str, own: Path | None) -> Fonts:
    found = _found(own and _folder_of(_read(own)).name)
    families = sorted(found.families())
    preferred = [name for kind in (_JAPANESE, _ARABIC) for name in families if kind.search(name)]
    return Fonts(found, [*([_own_family(own, text)] if own else []), BUILT_IN, *preferred])


@cache
def _found(folder: str | None) -> typst.Fonts:
    return typst.Fonts(font_paths=[folder] if folder else [])


def _read(path: Path) -> bytes:
    try:
        return read_limited(path, MAX_FONT_MEGABYTES)
    except InputError as error:
        raise InputError(f"the font {path} {error}") from None


@cache
def _folder_of(font: bytes) -> TemporaryDirectory[str]:
    """Put a font in a folder of its own, as Typst reads only whole folders."""
    folder = TemporaryDirectory()
    atexit.register(folder.cleanup)
    Path(folder.name, "own.ttf").write_bytes(font)
    return folder


def _own_family(path: Path, text: str) -> Any:
    """Return the font's family, less any characters of the text that it lists but leaves blank."""
    alone = typst.Fonts(False, False, [_folder_of(_read(path)).name])
    if not alone.families():
        raise InputError(f"{path} is not a usable TrueType font, nor an OpenType one with outlines")
    family = alone.fonts()[0].family
    inked = "".join(sorted(each for each in set(text) if each.isprintable() and each != " "))
    probe = typst.Compiler(_BLANKS, font_paths=alone, sys_inputs={"family": family, "text": inked})
    blanks = json.loads(probe.query("<blank>", field="value", one=True))
    codes = "".join(f"\\x{{{ord(each):x}}}" for each in blanks)
    return {"name": family, "covers": f"[^{codes}]"} if blanks else family
