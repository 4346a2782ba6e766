"""Draws a week, the editor's pages, and a solve wave by wave."""

import re
from datetime import date
from html import escape
from pathlib import Path

from playwright.sync_api import expect

from lotgen import read_puzzle
from lotgen.board.masks import rect_of
from lotgen.render import svg
from lotgen.solve.ladder import solve
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import PLACING
from tests.kit.command import ROOT, signed, write
from tests.kit.preview import playing
from tests.test_docs import BLOCK

WORKED = "5x5:c5c5d6b3g6a"
STYLE = """
body { margin: 0; font: 15px/1.3 "DejaVu Sans", sans-serif; color: #1c1c1c; }
main { display: inline-flex; gap: 14px; padding: 6px; align-items: end; }
figure { margin: 0; text-align: center; }
svg { display: block; margin: 0 auto 4px; height: auto; }
"""


def make(studio):
    studio.save("level.png", terminal(studio, "--size 10 --level 6"))
    studio.save("week.png", days(studio, "daily", "2027-01-04", 7, 20))
    studio.save("crafted.png", days(studio, "crafted", "2027-01-04", 5, 21))
    guide = (ROOT / "docs/editing.md").read_text(encoding="utf-8")
    for _, name, text in BLOCK.findall(guide):
        if name:
            write(name, text)
    studio.save("heart.png", days(studio, "themed.yaml", "2040-02-14", 1, 30))
    studio.lotgen(re.search(r"(?m)^\$ lotgen (tune .*)", guide)[1])
    studio.save("tune.png", top(studio, "tune.html", 960, 1010))
    studio.save("desk.png", desk(studio))
    studio.save("waves.png", row(studio, waves(read_puzzle(WORKED)), 38))


def terminal(studio, line):
    text = escape(f"$ lotgen {line}\n{studio.lotgen(line).out}".rstrip())
    style = "font: 15px/1.15 'DejaVu Sans Mono'; color: #eee; background: #1c1c1c; padding: 14px"
    write("terminal.html", f'<meta charset=utf-8><pre style="{style}; float: left">{text}</pre>')
    return studio.page("terminal.html").locator("pre").screenshot()


def desk(studio):
    shapes = "friday: {shapes_percent: [30, 50], hidden_percent: [20, 40]}"
    pin = f"2040-10-11: {{puzzle: '{WORKED}'}}"
    write("desk.yaml", f"extends: profile.yaml\ndays: {{{shapes}}}\ndates: {{{pin}}}")
    studio.lotgen("approve --profile desk.yaml --date 2040-10-01 --days 7")
    with playing("--profile desk.yaml") as (host, query):
        page = studio.page(viewport={"width": 1180, "height": 760})
        page.goto(f"{host}desk/?month=2040-10&{query.rpartition('&')[2]}")
        expect(page.locator("[data-due]")).to_have_count(0, timeout=300_000)
        expect(page.get_by_role("progressbar")).to_be_hidden()
        week = page.locator(".week").nth(1).bounding_box()
        height = week["y"] + week["height"] + 12
        return page.screenshot(clip={"x": 0, "y": 0, "width": 1180, "height": height})


def top(studio, file, width, height):
    return studio.page(file, viewport={"width": width, "height": height}).screenshot()


def days(studio, profile, first, count, cell):
    out = f"out-{profile}"
    studio.lotgen(f"--profile {profile} --date {first} --days {count} --out {out}")
    figures = []
    for path in sorted(Path(out).glob("2*.json")):
        day, puzzle = signed(path), read_puzzle(path.read_text())
        weekday = date.fromisoformat(day["date"]).strftime("%A")
        figures.append((puzzle, "", day.get("note") or f"{weekday}\nlevel {day['level']}"))
    return row(studio, figures, cell)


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


def row(studio, figures, cell):
    markup = ""
    for puzzle, overlay, caption in figures:
        board = svg.draw(puzzle, overlay=overlay)
        board = board.replace("<svg ", f'<svg style="width: {puzzle.width * cell}px" ')
        markup += f"<figure>{board}{'<br>'.join(map(escape, caption.splitlines()))}</figure>"
    write("row.html", f"<meta charset=utf-8><style>{STYLE}</style><main>{markup}</main>")
    page = studio.page("row.html", viewport={"width": 1400, "height": 500}, device_scale_factor=1.5)
    return page.locator("main").screenshot()
