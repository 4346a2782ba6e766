"""The editor's pages, in a real browser on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.browser import phone, serious_findings
from tests.kit.command import write

pytestmark = pytest.mark.slow

TITLE = "<img src=x> $\\x$"


@pytest.fixture
def opened(browser):
    context = browser.new_context(**phone(375, 667))

    def open_page():
        page = context.new_page()
        page.goto(Path("page.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        expect(page.locator("img, h2 b")).to_have_count(0)
        assert serious_findings(page) == []
        return page

    yield open_page
    context.close()


def said(out):
    """Each item of the terminal's lists, without the backticks that a page sets as type."""
    out = re.sub("`([^`]*)`", r"\1", out)
    items = [" ".join(each.split()) for each in re.findall(r"(?m)^- (.*(?:\n  .*)*)", out)]
    assert items
    return items


def test_the_tuning_page_says_all_that_the_terminal_does_and_steps_through_a_solve(lotgen, opened):
    write(
        "p.yaml",
        f"extends: kids\ntitle: {TITLE}\nevery_day: {{label: <b>}}\n"
        "from: {2099-01-01: {monday: {size: 7}}}",
    )
    out = lotgen("tune --profile p.yaml --against kids --samples 3 --html page.html").out
    page = opened()
    expect(page.locator("h1")).to_have_text(TITLE)
    assert page.locator("main > ul > li").all_text_contents() == said(out)
    assert any("The profile changes on 2099-01-01" in each for each in said(out))
    assert page.locator("h2").all_text_contents().count("From kids to p.yaml") == 1
    expect(page.locator("figure")).to_have_count(21)
    figure = page.locator("#sunday figure").last
    figure.get_by_role("button", name="Next").click()
    expect(figure.locator(".captions p:visible")).to_contain_text("Rectangle 1 of")
    figure.get_by_role("slider").press("End")
    expect(figure.locator(".lot[hidden]")).to_have_count(0)


def test_an_unreachable_day_is_a_gap_and_a_large_board_stays_legible(lotgen, opened):
    pinned = "days: {tuesday: {puzzle: '2x2:2b2'}, wednesday: {size: 30, max_area: 16}}"
    write("p.yaml", f"series: s\nevery_day: {{size: 6, max_area: 8}}\n{pinned}")
    lotgen("tune --profile p.yaml --samples 1 --html page.html", code=1)
    page = opened()
    line = page.locator(
        "[aria-label$=work] path[clip-path][style*='fill: none']:not([style*=opacity])"
    )
    assert line.first.get_attribute("d").count("M") == 2
    expect(page.locator(".urgent").first).to_contain_text("Tuesday is unreachable")
    assert page.locator("#wednesday .stepper > svg").bounding_box()["width"] >= 30 * 22
    assert page.locator("#wednesday .controls").bounding_box()["width"] < 375


def test_the_rerolls_page_shows_answers_and_steps_back(lotgen, opened):
    write("p.yaml", f"extends: daily\ntitle: {TITLE}")
    lotgen("rerolls --profile p.yaml --date 2090-01-05 --count 2 --html page.html")
    page = opened()
    second = page.locator("section").nth(1)
    expect(second).to_contain_text("2090-01-05: {reroll: 1}")
    expect(page.locator(".lot[hidden]")).to_have_count(0)
    second.get_by_role("button", name="Back").click()
    expect(page.locator(".lot[hidden]")).to_have_count(1)


def test_the_results_page_says_all_that_the_terminal_does(lotgen, opened):
    lotgen("--date 2090-01-02")
    write("times.csv", "date,seconds\n" + "2090-01-02,60\n" * 12 + "<img src=x>,1")
    out = lotgen("tune --results times.csv --html page.html").out
    assert opened().locator("main > ul > li").all_text_contents() == said(out)
