"""Draws weeks of boards, and a solve wave by wave. None of these needs a browser."""

import json
from datetime import date
from pathlib import Path

import typst

from lotgen import read_puzzle
from lotgen.board.masks import rect_of
from lotgen.render import svg
from lotgen.solve.ladder import solve
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import PLACING
from tests.kit.command import ROOT, signed, write
from tests.test_docs import BLOCK

WORKED = "5x5:c5c5d6b3g6a"
ROW = """
#set page(width: auto, height: auto, margin: 6pt)
#set text(font: "DejaVu Sans", size: 15pt, fill: rgb("#1c1c1c"))
#let boards = json(bytes(sys.inputs.content))
#grid(
  columns: boards.len(), column-gutter: 14pt, row-gutter: 8pt, align: center + bottom,
  ..boards.map(each => image(bytes(each.svg), width: each.width * 1pt)),
  ..boards.map(each => each.caption),
)
"""
TERMINAL = """
#set page(width: auto, height: auto, margin: 14pt, fill: rgb("#1c1c1c"))
#set text(font: "DejaVu Sans Mono", size: 10pt, fill: rgb("#eee"))
#set par(leading: 0.38em)
#json(bytes(sys.inputs.content))
"""


def make(studio):
    line = "--size 10 --level 6"
    shown = f"$ lotgen {line}\n{studio.lotgen(line).out}".rstrip()
    studio.save("level.png", typeset(TERMINAL, shown.replace(" ", "\N{NO-BREAK SPACE}")))
    studio.save("week.png", days(studio, "daily", "2027-01-04", 7, 20))
    files_of_the_guide()
    studio.save("heart.png", days(studio, "themed.yaml", "2040-02-14", 1, 30))
    studio.save("waves.png", row(waves(read_puzzle(WORKED)), 38))


def files_of_the_guide():
    """Write the files that the editor's guide shows, and return its text."""
    guide = (ROOT / "docs/editing.md").read_text(encoding="utf-8")
    for _, name, text in BLOCK.findall(guide):
        if name:
            write(name, text)
    return guide


def days(studio, profile, first, count, cell):
    out = f"out-{profile}"
    studio.lotgen(f"--profile {profile} --date {first} --days {count} --out {out}")
    figures = []
    for path in sorted(Path(out).glob("2*.json")):
        day, puzzle = signed(path), read_puzzle(path.read_text())
        weekday = date.fromisoformat(day["date"]).strftime("%A")
        figures.append((puzzle, "", day.get("note") or f"{weekday}\nlevel {day['level']}"))
    return row(figures, cell)


def waves(puzzle):
    """Yield each wave's position before it acts, and what it places or kills."""
    live, _ = bare_position(puzzle)
    yield puzzle, "", f"The board\n{len(live)} candidates"
    drawn = ""
    for number, wave in enumerate(solve(puzzle).waves, 1):
        placing = wave.technique in PLACING
        style = (
            'fill="#3aa76040" stroke="#1d6b3a" stroke-width="3"'
            if placing
            else 'fill="#b3261e14" stroke="#b3261e" stroke-width="2" stroke-dasharray="5 4"'
        )
        outlines = "".join(
            svg.outline(rect_of(mask, puzzle.width), 0 if placing else 3 + 3 * (at % 3))
            for at, mask in enumerate(wave.candidates)
        )
        effect = f"{'places' if placing else 'kills'} {len(wave.candidates)} of {wave.among}"
        earlier = f'<g fill="#1c1c1c14" stroke="#1c1c1c" stroke-width="2.5">{drawn}</g>'
        yield puzzle, f"{earlier}<g {style}>{outlines}</g>", f"{number}. {wave.technique}\n{effect}"
        drawn += outlines if placing else ""


def row(figures, cell):
    boards = [
        {"svg": svg.draw(puzzle, overlay=overlay), "width": puzzle.width * cell, "caption": caption}
        for puzzle, overlay, caption in figures
    ]
    return typeset(ROW, boards)


def typeset(template, content):
    inputs = {"content": json.dumps(content)}
    return typst.compile(template.encode(), format="png", ppi=108, sys_inputs=inputs)
