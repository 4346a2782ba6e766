"""Real browsers, a static host on loopback, and a player who uses the game as a person would."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from threading import Thread

from playwright.sync_api import expect, sync_playwright
from selenium import webdriver

from tests.kit import outside
from tests.kit.command import signed

# A busy machine is no failure.
expect.set_options(timeout=20_000)

# Milliseconds after which a tap is no longer the second half of a double tap.
PAUSE = 500
# This makes a device one whose player has already read the rules.
_KNOWN = {"version": 1, "knowsRules": True, "knowsShapes": True, "knowsHidden": True}
KNOWS_RULES = f"try {{ localStorage['lotgen/settings'] ??= '{json.dumps(_KNOWN)}' }} catch {{}}"
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    # An emulated GPU, and the address bar's own pages, would cost more than the tests do.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    # This flag replaces Playwright's own, so the rest repeats the part of its list that matters.
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch",
]


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium():
    path = outside.program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = outside.program("firefox-esr", "firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(outside.program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """MiniBrowser has no headless mode, so it gets a screen of its own."""
    program = outside.program("WebKitWebDriver")
    command = [outside.program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class _Host(SimpleHTTPRequestHandler):
    # A visit asks for some fifty files, which is quicker over connections that stay open.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        """A file named `down` in the served folder makes the host fail in the way that it says.

        It holds a status, or `hang` to answer late, or `stall` to stop in the middle of an answer.
        Both of those last until the file goes. If it is empty, every connection is dropped.
        """
        down = Path(self.directory, "down")
        fault = down.read_text() if down.exists() else None
        self.close_connection = fault is not None
        if fault == "stall":
            self.send_response(200)
            self.send_header("Content-Length", "99")
            self.end_headers()
        while fault in ("hang", "stall") and down.exists() and self.server.is_open:
            time.sleep(0.05)
        if fault in (None, "hang"):
            super().do_GET()
        elif fault.isdigit():
            self.send_error(int(fault))

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        # Files are dated only to the second, so one just rewritten could pass for unchanged.
        is_versioned = re.search(r"/lotgen/\w+/", self.path)
        self.send_header("Cache-Control", "max-age=3600" if is_versioned else "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    is_open = True

    def handle_error(self, *_):
        """A page that closes drops its requests."""


@contextmanager
def serving(folder):
    """Serve a folder as any static host would that lets other origins read it."""
    with _Server(("127.0.0.1", 0), partial(_Host, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.is_open = False
        server.shutdown()


def corners(rect):
    last = rect["row"] + rect["height"] - 1, rect["col"] + rect["width"] - 1
    return (rect["row"], rect["col"]), last


def has_long_trial(hint):
    return any(step["forces"] for step in hint["because"])


def serious_findings(page):
    """List what axe holds against a page as it is now. Its clock must be running."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=outside.npm_package("axe-core") / "axe.min.js")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"]) for each in serious]


def stop_clock(page):
    """Make time pass only when it is told to, in every tab of the device."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


class Player:
    """The page's clock must be stopped. `within` narrows a page that has several games."""

    def __init__(self, page, url, folder, within="lot-lines"):
        self.page, self.url, self.folder, self.within = page, url, folder, within
        self.day = None

    def __call__(self, selector):
        return self.page.locator(self.within).locator(selector)

    def at(self, moment):
        """Set the device's clock to a UTC time, or to noon Eastern on a date."""
        utc = moment if "T" in moment else f"{moment}T17:00"
        self.page.clock.set_system_time(datetime.fromisoformat(f"{utc}Z"))
        return self

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)
        return self

    def next_frame(self):
        """Wait until the page's observers have seen its layout. Its clock would stop a timer."""
        self.page.evaluate(
            "new Promise((done) => new IntersectionObserver(() => done()).observe(document.body))"
        )
        return self

    def other_tab(self):
        return Player(self.page.context.new_page(), self.url, self.folder)

    def instead(self, name, **response):
        self.page.route(f"**/{name}", lambda route: route.fulfill(**response))

    def saved(self):
        return self.page.evaluate("({...localStorage})")

    def save(self, entries):
        self.page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)

    def visit(self, query=""):
        self.page.goto(f"{self.url}{query}")
        return self

    def open(self, date, today=None):
        return self.at(today or date).visit(f"?date={date}" if today else "").sees(date)

    def sees(self, date):
        self.day = signed(self.folder / f"{date}.json")
        cells, count = self("[role=gridcell]"), self.day["width"] * self.day["height"]
        # Playwright soon looks only twice a second, which would double the time of a visit.
        for _ in range(50):
            if cells.count() == count:
                return self
            time.sleep(0.02)
        expect(cells).to_have_count(count)
        return self

    def cell(self, row, col):
        return self("[role=gridcell]").nth(row * self.day["width"] + col)

    def box(self, selector="#grid"):
        return self(selector).evaluate("(each) => each.getBoundingClientRect().toJSON()")

    def centres(self, *cells):
        box = self.box()
        unit = box["width"] / self.day["width"]
        return [
            (box["x"] + (col + 0.5) * unit, box["y"] + (row + 0.5) * unit) for row, col in cells
        ]

    def drag(self, start, end, release=True):
        first, last = self.centres(start, end)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last)
        if release:
            self.page.mouse.up()

    def click(self, row, col):
        self.wait(PAUSE).drag((row, col), (row, col))

    @cached_property
    def _screen(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *points):
        """A real touch event: Start, Move or End, with every finger that is still down."""
        fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        self._screen.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
        )

    def tap(self, point, times=1):
        self.wait(PAUSE)
        for _ in range(times):
            self.touch("Start", point)
            self.touch("End")

    def swipe(self, start, end, rest=0):
        first, last = self.centres(start, end)
        self.touch("Start", first)
        if rest:
            self.wait(rest)
        self.touch("Move", last)
        self.touch("End")

    def solve(self, rects=None):
        """Draw by pressing at one corner and letting go at the other, as a move costs a frame."""
        if rects is None:
            rects = self.day["solution"]
        points = self.centres(*(cell for rect in rects for cell in corners(rect)))
        for kind, (x, y) in zip(cycle(("mousePressed", "mouseReleased")), points):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self._screen.send("Input.dispatchMouseEvent", event)

    def button(self, name):
        return self.page.locator(self.within).get_by_role("button", name=re.compile(f"^{name}"))

    def centre_of(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, name):
        self.wait(PAUSE).button(name).first.click()

    def end_run(self):
        self.press("End run")
        self.press("Show the answer")

    def shows(self, selector, text):
        expect(self(selector)).to_contain_text(text)

    def lots(self, kind=""):
        return self(f".lot{kind}")

    def places(self, selector):
        """List the rectangles of the board on which the matches lie."""
        return self(selector).evaluate_all(
            """(all) => all.map(({style}) => Object.fromEntries(["row", "col", "height", "width"]
                 .map((name) => [name, Number(style.getPropertyValue(`--${name}`))])))"""
        )

    def css(self, selector, name):
        return self(selector).evaluate_all(
            "(all, name) => all.map((each) => getComputedStyle(each).getPropertyValue(name))", name
        )

    def notes(self):
        return self(".lot .words")

    def enlarge_text(self, percent):
        self.page.add_style_tag(content=f"html {{ font-size: {percent}% }}")
        return self.next_frame()

    def statistics(self):
        self.press("Statistics")
        names, values = (self(f"#figures {tag}").all_text_contents() for tag in ("dt", "dd"))
        self.press("Close$")
        return dict(zip(names, values, strict=True))

    def streaks(self):
        figures = self.statistics()
        return [int(figures[name]) for name in ("Played", "Current streak", "Best streak")]

    def hint_with(self, is_wanted):
        """Plays up to the first hint of that kind, and asks for it."""
        hints = self.day["hints"]
        at = next(at for at, hint in enumerate(hints) if is_wanted(hint))
        self.solve([hint["rect"] for hint in hints[:at]])
        self.wait(PAUSE)("#hint").click()
        return hints[at]

    def is_in_sight(self, selector):
        """Tell whether all that it matches can be seen whole, with nothing scrolled."""
        return self(selector).evaluate_all(
            """(all) => all.length > 0 && all.every((each) => {
              const box = each.getBoundingClientRect();
              const frames = [{left: 0, top: 0, right: innerWidth, bottom: innerHeight}];
              for (let up = each.parentElement; up; up = up.parentElement) {
                const clips = getComputedStyle(up).overflowY !== "visible";
                if (clips) frames.push(up.getBoundingClientRect());
              }
              return box.height > 0 && scrollY === 0 && frames.every((frame) =>
                box.left >= frame.left - 1 && box.right <= frame.right + 1 &&
                box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1);
            })"""
        )
