"""Sets pages with Typst. This module needs the editor extra, so it is imported late."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import typst
from PIL import Image
from pypdf import PdfReader, PdfWriter

from lotgen.base.text import quoted
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.render.board import CORNER, OUTLINES
from lotgen.render.fonts import fonts_for
from lotgen.render.paper import Size
from lotgen.render.template import Template

_MISSING = re.compile(r'the text `?"(.+?)"`? could not be displayed')
# Line art needs this many pixels to the inch. A slot that is longer than A4 gets half, for memory.
_PPI, _LONGEST_AT_FULL_PPI = 600, 842


class Document(NamedTuple):
    """Holds all that Typst needs to set some pages."""

    template: Template
    data: Mapping[str, Any]
    language: Catalogue
    font: Path | None


def typeset(document: Document) -> bytes:
    """Return the PDF that a layout makes of its data."""
    with _compiler(document) as compiler:
        # Only under PDF/A does Typst refuse a missing character, instead of drawing a box.
        pdf = compiler.compile(pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def svg(document: Document) -> bytes:
    """Return a document of one page as SVG. Its letters are outlines, so it needs no font."""
    with _compiler(document) as compiler:
        drawn = compiler.compile(format="svg")
    assert isinstance(drawn, bytes)
    return drawn


def png(document: Document) -> bytes:
    """Return a document of one page as a PNG that states its resolution, and so its size."""
    is_long = max(document.data["page"].values()) > _LONGEST_AT_FULL_PPI
    ppi = _PPI // 2 if is_long else _PPI
    with _compiler(document) as compiler:
        drawn = compiler.compile(format="png", ppi=ppi)
    assert isinstance(drawn, bytes)
    saved = BytesIO()
    Image.open(BytesIO(drawn)).save(saved, "png", dpi=(ppi, ppi))
    return saved.getvalue()


def measures(document: Document) -> Any:
    """Return the value that a layout labels `<measures>`."""
    with _compiler(document) as compiler:
        return json.loads(compiler.query("<measures>", field="value", one=True))


@contextmanager
def _compiler(document: Document) -> Iterator[typst.Compiler]:
    template, data, language, font = document
    lang, *rest = language.tag.split("-")
    region = next((part for part in rest if len(part) == 2), None)
    shared = {
        "language": {"lang": lang, "region": region},
        "look": {"outlines": OUTLINES, "corner": CORNER},
    }
    text = json.dumps({**shared, **data}, ensure_ascii=False, separators=(",", ":"))
    fonts = fonts_for(text, font)
    compiler = typst.Compiler(
        template.source.encode(),
        root=template.path.parent,
        font_paths=fonts.found,
        sys_inputs={"data": text, "fonts": json.dumps(fonts.order)},
    )
    try:
        yield compiler
    except typst.TypstError as error:
        raise InputError(_cause(error, text, template, font)) from None
    # Typst keeps all that it worked out until it has set ten more documents, so it is given them.
    for _ in range(10):
        compiler.compile(b"", format="svg")


def has_pages(pdf: bytes, count: int, size: Size) -> bool:
    """Tell whether a PDF has this many pages, each of this size to a tenth of a point."""
    boxes = [page.mediabox for page in PdfReader(BytesIO(pdf)).pages]
    gaps = [abs(box.width - size.width) + abs(box.height - size.height) for box in boxes]
    return len(boxes) == count and max(gaps) < 0.1


def page_count(pdf: bytes) -> int:
    return len(PdfReader(BytesIO(pdf)).pages)


def joined(pdfs: Sequence[bytes]) -> bytes:
    """Return one PDF with all of these pages, and with the title and author of the first."""
    if len(pdfs) == 1:
        return pdfs[0]
    writer, whole = PdfWriter(clone_from=BytesIO(pdfs[0])), BytesIO()
    for pdf in pdfs[1:]:
        writer.append(BytesIO(pdf))
    writer.write(whole)
    return whole.getvalue()


def _cause(error: typst.TypstError, text: str, template: Template, font: Path | None) -> str:
    """Word one of Typst's errors for the user."""
    if missing := _MISSING.search(error.message):
        # Typst writes a character that does not print as an escape.
        character = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), missing[1])[0]
        around = re.search(f'[^"]{{0,20}}{re.escape(character)}[^"]*', text)
        return (
            f"no installed font has {character!r} (U+{ord(character):04X}), as in "
            f"{quoted(around[0] if around else character)}: install one that does, such as Noto "
            "Sans for its script, or give one with --font FILE"
        )
    if font and "license" in error.message:
        return f"the licence of the font {font} does not let a PDF embed it"
    # A layout refuses what does not fit by an assertion.
    if error.message.startswith("assertion failed: "):
        return error.message.removeprefix("assertion failed: ")
    name = str(template.path)
    report = re.sub(r"\S*__typst_py_bytes__\.typ", lambda _: name, error.diagnostic.strip())
    return f"Typst cannot set {name}:\n{report}"
