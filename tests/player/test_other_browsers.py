"""Firefox and WebKit, on the real clock. .ci/install/browsers installs them."""

import json
from pathlib import Path

import pytest
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.kit import boards
from tests.kit.browser import corners, firefox, serving, webkit
from tests.kit.command import signed, write

pytestmark = pytest.mark.slow

PAST = "2024-03-10"
GAME = "document.querySelector('lot-lines')?.shadowRoot"
# WebKit's driver has no touch screen, so a finger's events are sent by script.
FINGER = """
const [types, first, last] = arguments, cells = GAME.querySelectorAll("[role=gridcell]");
for (const [at, type] of types.entries()) {
  const box = cells[at ? last : first].getBoundingClientRect();
  const point = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2};
  const finger = {pointerType: "touch", isPrimary: true, width: 20, height: 20};
  const event = new PointerEvent(type, {bubbles: true, composed: true, ...finger, ...point});
  cells[first].dispatchEvent(event);
}""".replace("GAME", GAME)


class Window:
    def __init__(self, driver, host):
        self.driver, self.host = driver, host

    def until(self, expression, *arguments):
        return WebDriverWait(self.driver, 30, 0.05).until(
            lambda _: self.driver.execute_script(f"return {expression}", *arguments)
        )

    def find(self, selector, then=""):
        return self.until(f"{GAME}?.querySelector(arguments[0]){then}", selector)

    def text(self, selector):
        return self.find(selector, "?.textContent")

    def style(self, selector, name):
        self.find(selector)
        return self.until(f"getComputedStyle({GAME}.querySelector(arguments[0])).{name}", selector)

    def press(self, selector):
        self.find(selector)
        self.driver.execute_script(f"{GAME}.querySelector(arguments[0]).click()", selector)

    def solve(self, day):
        box = self.find("#app[data-panel=''] #grid", "?.getBoundingClientRect().toJSON()")
        unit, mouse = box["width"] / day["width"], ActionBuilder(self.driver, duration=0)
        for hint in day["hints"][1:]:
            first, last = (
                (box["x"] + (col + 0.5) * unit, box["y"] + (row + 0.5) * unit)
                for row, col in corners(hint["rect"])
            )
            mouse.pointer_action.move_to_location(*first).pointer_down()
            mouse.pointer_action.move_to_location(*last).pointer_up()
        mouse.perform()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as launched:
            yield launched


@pytest.fixture
def window(driver, lotgen):
    """Each test has a host of its own, and so starts with nothing saved."""
    write("p.yaml", f"series: s\nevery_day: {{puzzle: '{boards.WORKED}'}}")
    lotgen(f"nightly --site site --today {PAST} --ahead 0 --lead 0 --profile p.yaml")
    with serving("site") as host:
        yield Window(driver, host)


def test_a_day_is_solved_offline_and_kept_and_merged(window):
    day, address = signed(f"site/{PAST}.json"), f"{window.host}/?date={PAST}"
    window.driver.get(address)
    window.press("#start")
    window.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    write("site/down", "")
    window.driver.get(address)
    window.press("#hint")
    assert window.text("#hint-text") == day["hints"][0]["text"]
    window.press("[aria-label='Close the hint']")
    window.solve(day)
    assert window.text("#result-title") == "Solved: silver medal"
    # Firefox's driver would bypass the service worker on a refresh.
    window.driver.get(f"{address}&again")
    assert "2 placements · 1 hint" in window.text("#share-text")

    saved = json.loads(window.until(f"localStorage['lotgen/s/result/{PAST}/{day['id']}']"))
    lists = {"results": [saved, saved | {"date": "2024-03-09"}], "excused": [], "practice": []}
    window.press("[aria-label=Statistics]")
    window.driver.execute_script(
        f"""const picker = {GAME}.querySelector("[type=file]"), chosen = new DataTransfer();
        chosen.items.add(new File([arguments[0]], "results.json"));
        picker.files = chosen.files;
        picker.dispatchEvent(new Event("change"));""",
        json.dumps({"type": "lotgen/results", "version": 1, "series": "s", **lists}),
    )
    assert "have been added" in window.text("#transfer-report")
    assert window.text("#figures dd") == "2"


def test_an_embedded_board_lets_its_article_scroll_and_takes_its_colours(window):
    script = "<script type=module src=lotgen/embed.js></script>"
    game = f"<lot-lines date={PAST} style='--lot-lines-paper: #123'></lot-lines>"
    Path("site/article.html").write_text(f"<!doctype html>{script}{game}<p style='height: 200vh'>")
    window.driver.get(f"{window.host}/article.html")
    window.press("#start")
    red, *_ = window.style("#app", "color").split("(")[1].removeprefix("srgb ").split()
    assert float(red) > 0.9

    def finger(last_event, first, last):
        window.driver.execute_script(FINGER, ["pointerdown", last_event], first, last)
        return window.style("#viewport", "touchAction")

    assert finger("pointerup", 6, 0) == "manipulation"
    assert finger("pointerup", 0, 0) == "none"
    assert window.text("#placements") == "0"
    window.driver.execute_script("dispatchEvent(new PointerEvent('pointercancel')); scroll(0, 50)")
    assert window.find("#viewport.asleep")
