import json
import os
from datetime import date
from unittest.mock import patch

import pytest

from lotgen.commands import options
from tests.kit import boards
from tests.kit.browser import KNOWS_RULES, Player, serving, stop_clock
from tests.kit.command import write

# The 12 on this 9x9 has 17 candidates.
MANY_WAYS = "9x9:a2_3c4c3b4b4b4_4k6_3_2d6f6f6f6h12b6h"
# This is a 30x30 of 2x3 rectangles, each with its number in its top left corner.
GIANT = "30x30:" + ("6a" * 15 + "zzh") * 10
SHAPES = "4:square . 2:tall ?:tall\n. . . .\n6:wide . . .\n. . . ."


def pinned(puzzle):
    return f"every_day: {{puzzle: {json.dumps(puzzle)}}}"


# Each site's profile, and the days from 2027-03-08, a Monday, that it holds.
SITES = {
    "daily": ("extends: daily", 6),
    "division": ("extends: rectangle-division", 1),
    "choose": (f"series: choose\nrules: {{input: choose}}\n{pinned(MANY_WAYS)}", 0),
    "giant": (f"series: giant\n{pinned(GIANT)}", 0),
    "trial": (f"series: trial\n{pinned(boards.DEEP_TRIAL)}", 0),
    "shapes": (f"series: shapes\n{pinned(SHAPES)}", 0),
    "small": (f"series: small\n{pinned(boards.WORKED)}", 7),
    "de": (f"series: de\nlanguage: de\n{pinned(boards.DEEP_TRIAL)}", 0),
    "es": (f"series: es\nlanguage: es\n{pinned(boards.DEEP_TRIAL)}", 0),
    "fr": (f"series: fr\nlanguage: fr\n{pinned(boards.DEEP_TRIAL)}", 0),
    "ja": (f"series: ja\nlanguage: ja\n{pinned(boards.DEEP_TRIAL)}", 0),
    "markup": (
        "series: markup\ntitle: <img src=x> & Co\ntimezone: America/Coyhaique\nevery_day: "
        f"{{puzzle: '{boards.WORKED}', author: <b>Zoë</b>, label: <i>, note: <u>Hello</u>}}",
        1,
    ),
}


@pytest.fixture(autouse=True)
def _before_the_sites(monkeypatch):
    """Keep the commands' clock before 2027, in which these sites would be live and guarded."""
    monkeypatch.setattr(options, "today_in", lambda _: date(2026, 12, 1))


@pytest.fixture(scope="session")
def _host(tmp_path_factory):
    root = tmp_path_factory.mktemp("player")
    (root / "www").mkdir()
    with serving(root / "www") as host:
        yield root, host


@pytest.fixture
def site(_host, lotgen):
    """Gives a site's address, under a sub-path, and its folder. Each is made by nightly, once."""
    root, host = _host

    def made(name):
        folder, (profile, lead) = root / "www/games" / name, SITES[name]
        if not folder.exists():
            # A profile of one's own would get a random salt, and so other boards in each run.
            with patch.dict(os.environ, LOTGEN_SALT="player"):
                lotgen(
                    f"nightly --today 2027-03-08 --ahead {lead} --lead {lead} --jobs 1",
                    *("--profile", write(root / f"{name}.yaml", profile), "--out", root / name),
                    *("--key", root / "key.pem", "--site", folder),
                )
        return f"{host}/games/{name}/", folder

    return made


@pytest.fixture
def player(browser, site):
    """Each call is a new device. No script may fail, and no request may go to another host."""
    contexts, faults = [], []

    def device(name="daily", also=(), is_new=False, **settings):
        url, folder = site(name) if isinstance(name, str) else name
        usual = {"viewport": {"width": 1100, "height": 900}, "service_workers": "block"}
        # A stopped clock does not stop animations, and a measurement must not catch one half way.
        usual["reduced_motion"] = "reduce"
        context = browser.new_context(**usual | settings)
        if not is_new:
            context.add_init_script(KNOWS_RULES)
        contexts.append(context)
        made = Player(stop_clock(context.new_page()), url, folder)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request",
            lambda sent: sent.url.startswith((made.url, "blob:", *also)) or faults.append(sent.url),
        )
        return made

    yield device
    for context in contexts:
        context.close()
    assert faults == []
