"""The player on phones, and how it draws each kind of hint."""

import os
from pathlib import Path

from lotgen.language.reader import LANGUAGES
from tests.kit.browser import KNOWS_RULES, Player, phone, serving, stop_clock
from tests.kit.command import dates_in, signed, write

SUNDAY = "2027-01-10"
HINTS = ("hemmed_in", "prime", "blocked", "sole_cover")
STEPS = ("always_covers", "sole_reach", "no_room", "unreachable")


def make(studio):
    # A profile of one's own would get a random salt, and so other boards each time.
    os.environ["LOTGEN_SALT"] = "pictures"
    for language in LANGUAGES:
        days = 27 if language == "en" else 6
        write("p.yaml", f"extends: daily\nlanguage: {language}")
        where = f"--profile p.yaml --jobs 1 --out {language} --site www/{language}"
        studio.lotgen(f"nightly --today 2027-01-04 --ahead {days} --lead {days} {where}")
    with serving("www") as host:

        def player(language="en", height=600, **device):
            device |= {"device_scale_factor": 1.5, "reduced_motion": "reduce"}
            page = studio.page(**phone(375, height), **device)
            page.add_init_script(KNOWS_RULES)
            return Player(stop_clock(page), f"{host}/{language}/", Path("www", language))

        studio.save("player.png", *_a_game(player))
        studio.save("languages.png", *(_a_hint(player(each)) for each in LANGUAGES))
        studio.save("hints.png", *(_a_reason(player(height=553), each) for each in HINTS))
        studio.save("steps.png", *(_a_reason(player(height=553), each) for each in STEPS))


def _a_game(player):
    game = player()
    game.open("2027-01-04").wait(95_000).solve()
    game.open("2027-01-05").wait(131_000).solve()
    rects = [hint["rect"] for hint in game.open("2027-01-06").day["hints"]]
    game.solve(rects[:6])
    yield game.wait(63_000).page.screenshot()
    dark = player(color_scheme="dark").open("2027-01-07")
    yield _turned_to(dark, dark.hint_with(lambda hint: hint["because"])["because"][0])
    game.wait(41_000).solve(rects[6:])
    yield game.page.screenshot()


def _a_hint(game):
    game.open("2027-01-07").hint_with(lambda hint: hint["reason"] == "sole_cover")
    return game.page.screenshot()


def _a_reason(game, reason):
    def parts(hint):
        return [each for each in (hint, *hint["because"]) if each["reason"] == reason]

    hint = game.open(_first(game, parts)).hint_with(parts)
    game("#top").evaluate("(top, reason) => top.replaceChildren(reason)", reason)
    game("#top").evaluate("(top) => top.style.font = 'bold 1.3rem/2 monospace'")
    game("#controls").evaluate("(controls) => controls.style.visibility = 'hidden'")
    return _turned_to(game, parts(hint)[0], clip={"x": 0, "y": 0, "width": 375, "height": 500})


def _first(game, is_wanted):
    """Find the first date that has such a hint."""
    days = (signed(game.folder / f"{date}.json") for date in dates_in(game.folder))
    return next(day["date"] for day in days if any(map(is_wanted, day["hints"])))


def _turned_to(game, part, **options):
    text = part.get("dead_end") or part["text"]
    while game("#hint-text").text_content() != text:
        game.press("Next step")
    return game.page.screenshot(**options)
