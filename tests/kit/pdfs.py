"""Looks into PDFs, and makes small fonts to set them with."""

import subprocess
from typing import NamedTuple
from xml.etree import ElementTree

import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from pypdf import PdfReader

from tests.kit import outside


class Ink(NamedTuple):
    """The distances in points from each edge of a page to the nearest mark."""

    left: int
    top: int
    right: int
    bottom: int


def _poppler(program, *arguments):
    done = subprocess.run([outside.program(program), *map(str, arguments)], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def texts(path):
    """Return each page's words in the order of drawing, with single spaces between them."""
    pages = _poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def words(path):
    """Return each page's words, each with its left, top, right and bottom."""
    root = ElementTree.fromstring(_poppler("pdftotext", "-bbox", path, "-"))
    sides = ("xMin", "yMin", "xMax", "yMax")
    return [
        [(word.text, *(float(word.get(side)) for side in sides)) for word in page]
        for page in root.iterfind(".//{*}page")
    ]


def _operands(path, *operators):
    return [
        operands
        for page in PdfReader(path).pages
        for operands, operator in page.get_contents().operations
        if operator in operators
    ]


def type_sizes(path):
    return {float(size) for _, size in _operands(path, b"Tf")}


def line_weights(path):
    return {float(weight) for (weight,) in _operands(path, b"w")}


def tones(path):
    """Return every grey that is used, from 0 for black to 1 for white. Colour is an error."""
    return {float(tone) for (tone,) in _operands(path, b"scn", b"SCN", b"g", b"G", b"rg", b"RG")}


def fonts(path):
    """Return the names of the fonts, which must all be embedded."""
    rows = [line.split() for line in _poppler("pdffonts", path).decode().splitlines()[2:]]
    assert {row[-5] for row in rows} == {"yes"}
    return {row[0].partition("+")[2] for row in rows}


def pixels(path):
    """Return each page as poppler draws it: rows of greys, at a pixel to the point."""
    pages, data = [], _poppler("pdftoppm", "-gray", "-r", 72, path)
    while data:
        _, size, _, data = data.split(b"\n", 3)
        width, height = map(int, size.split())
        pages.append([data[row * width : (row + 1) * width] for row in range(height)])
        data = data[width * height :]
    return pages


def inks(path):
    """Return the ink of each page, or None for a blank one."""
    return [_ink(rows) for rows in pixels(path)]


def _ink(rows):
    if not (inked := [row for row in rows if row.strip(b"\xff")]):
        return None
    return Ink(
        min(len(row) - len(row.lstrip(b"\xff")) for row in inked),
        rows.index(inked[0]),
        min(len(row) - len(row.rstrip(b"\xff")) for row in inked),
        rows[::-1].index(inked[-1]),
    )


def need_japanese_font():
    if not any("IPA" in name or "CJK" in name for name in typst.Fonts().families()):
        outside.missing("a Japanese font (fonts-ipafont-gothic)")


def make_font(path, drawn, blank="", rights=0):
    """Write an OpenType font that has a round blob for each drawn character."""
    names = {ord(each): f"u{ord(each):X}" for each in drawn + blank}
    outlines = {}
    for code, name in [(0, ".notdef"), *names.items()]:
        pen = T2CharStringPen(1000, None)
        if chr(code) in drawn:
            pen.moveTo((100, 0))
            pen.curveTo((100, 1000), (900, 1000), (900, 0))
            pen.closePath()
        outlines[name] = pen.getCharString()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap(names)
    builder.setupCFF("Blobs", {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(outlines, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blobs", "styleName": "Regular", "psName": "Blobs"})
    builder.setupOS2(fsType=rights)
    builder.setupPost()
    builder.save(path)
    return path
