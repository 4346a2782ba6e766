"""Draws the editor's pages."""

import re

from playwright.sync_api import expect

from tests.kit.command import write
from tests.kit.preview import playing
from tests.pictures.boards import WORKED, files_of_the_guide


def make(studio):
    guide = files_of_the_guide()
    studio.lotgen(re.search(r"(?m)^\$ lotgen (tune .*)", guide)[1])
    studio.save("tune.png", top(studio, "tune.html", 960, 1010))
    studio.save("desk.png", desk(studio))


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
