"""Writes the desk's two pages, a month and a day. They need nothing from the editor extra.

An element of the class `part` is replaced when its markup changes. A button with `data-post` sends
that request, and a card with `data-due` stands for a day that is still to be made.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from html import escape
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import urlencode

from lotgen.editing.desk.cards import Card
from lotgen.editing.rerolls import figures
from lotgen.editing.solving import Finding, examine
from lotgen.files.body import puzzle_id
from lotgen.files.day import Day
from lotgen.files.envelope import digest
from lotgen.render import svg
from lotgen.render.solves_page import Exhibit, exhibit_html, page, paragraphs

_DAY = timedelta(days=1)
_LOSS = "The profile gives this day another board, which will replace this one. Undo the approval?"


class View(NamedTuple):
    """Holds what both pages say of the series."""

    title: str
    has_archive: bool
    problems: Sequence[str]
    notes: Sequence[str]


class Paste(NamedTuple):
    """Holds the entry that pins a day's board, and says where in the profile it belongs."""

    entry: str
    place: str


def last_of_month(first: date) -> date:
    return (first + 31 * _DAY).replace(day=1) - _DAY


def month_page(view: View, first: date, weeks: Sequence[Sequence[Card]]) -> str:
    links = {
        "Previous month": f"?month={first - _DAY:%Y-%m}",
        "Next month": f"?month={last_of_month(first) + _DAY:%Y-%m}",
    }
    return _page(view, f"{first:%B %Y}", links, "".join(_week(view, week) for week in weeks))


def day_page(view: View, day: date, week: Sequence[Card], paste: Paste | None, recipe: str) -> str:
    """Write a day's page. Its other boards stay on it until `recipe` or the board changes."""
    links = {
        f"{day:%B}": f"?month={day:%Y-%m}",
        "Previous day": f"?date={day - _DAY}",
        "Next day": f"?date={day + _DAY}",
    }
    card = week[day.weekday()]
    board = card.state.day
    where = [f"To keep a board, put its line {paste.place}."] if paste else []
    stage = f'<span class="stage {card.state.stage}">{_stage(card)}</span>'
    body = (
        f'<div class="part" id="state"><div class="row">{stage}{_actions(view, card)}</div>'
        f"{paragraphs(card.problems, 'problem')}{paragraphs(where)}</div>"
        f'<div class="part" id="board">{_board(board, paste) if board else ""}</div>'
        f'<div class="part" id="others" data-for="{digest(recipe.encode())}">{_others(card)}</div>'
        f"{_week(view, week)}"
    )
    return _page(view, f"{day:%A} {day.day} {day:%B %Y}", links, body)


def other_board(day: date, number: int, finding: Finding, entry: str | None) -> str:
    """Write a reroll with the entry that pins it or, if there is none, the button that picks it."""
    fields = {"dates": day, "reroll": number, "seen": puzzle_id(finding.puzzle)}
    pick = "" if entry else _button(f"Pick reroll {number}", "pick", f"pick-{number}", **fields)
    exhibit = Exhibit(f"Reroll {number}", finding.puzzle, facts=figures(finding), entry=entry)
    return f'<div data-reroll="{number}">{exhibit_html(exhibit, finding.story(), more=pick)}</div>'


def failed_board(number: int, cause: str) -> str:
    return f'<div data-reroll="{number}">{paragraphs([f"Error: {cause}"], "problem")}</div>'


def _page(view: View, heading: str, links: dict[str, str], body: str) -> str:
    style, script = (
        files(__package__).joinpath(f"desk.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    anchors = "".join(f'<a href="{address}">{name}</a>' for name, address in links.items())
    return page(
        f"{heading}: {view.title}",
        f'<header class="row"><h1 tabindex="-1">{heading}</h1>'
        f'<nav class="row">{anchors}</nav></header>'
        f'<div class="part" id="notes"><p class="series">{escape(view.title)}</p>'
        f"{paragraphs(view.problems, 'problem')}{paragraphs(view.notes)}</div>{body}"
        '<footer><p id="making" hidden><label>Making boards <progress></progress></label></p>'
        '<p role="status"></p></footer>',
        f'<style>{style}</style><script type="module">{script}</script>',
    )


def _week(view: View, week: Sequence[Card]) -> str:
    monday = week[0].date
    waiting = [card.state.day for card in week if card.state.day and card.awaits_approval]
    approve = ""
    if view.has_archive and waiting and not any(card.is_due for card in week):
        approve = _change("Approve the week", "approve", f"approve-{monday}", waiting)
    return (
        f'<section class="week" aria-labelledby="week-{monday}">'
        f'<div class="part row" id="head-{monday}">'
        f'<h2 id="week-{monday}" tabindex="-1">Week of {monday.day} {monday:%B}</h2>{approve}</div>'
        f'<div class="days">{"".join(map(_card, week))}</div></section>'
    )


def _card(card: Card) -> str:
    day, board = card.date, card.state.day
    classes = "part card flagged" if card.problems else "part card"
    due = f' data-due="{day}"' if card.is_due else ""
    picture = svg.draw(board.puzzle()) if board else ""
    rating = f"Level {card.rating.level}, work {card.rating.work}" if card.rating else ""
    # The day's own page has every reason, in full.
    reason = f'<span class="reason">{escape(card.problems[0])}</span>' if card.problems else ""
    return (
        f'<a class="{classes}" id="day-{day}" href="?date={day}"{due}>'
        f"<b>{day:%a} {day.day} {day:%b}</b>"
        f'<span class="picture" aria-hidden="true">{picture}</span><span>{rating}</span>'
        f'<span class="stage {card.state.stage}">{_stage(card)}</span>{reason}</a>'
    )


def _stage(card: Card) -> str:
    state = card.state
    if card.is_due:
        return "To be made"
    if state.stage == "approved" and state.day and state.day.made_with.pinned:
        return "Pinned, approved"
    return "No board" if state.stage == "missing" else state.stage.title()


def _board(day: Day, paste: Paste | None) -> str:
    finding = examine(day.puzzle())
    credit = f", by {day.author}" if day.author else ""
    facts = [*filter(None, [day.note]), *figures(finding)]
    heading = f"{day.grade.label}, {day.width}×{day.height}{credit}"
    exhibit = Exhibit(heading, day.puzzle(), facts=facts, entry=paste.entry if paste else None)
    return exhibit_html(exhibit, finding.story())


def _actions(view: View, card: Card) -> str:
    if not (day := card.state.day):
        return ""
    actions = [f'<a id="play" href="/?date={day.date}">Play</a>']
    if view.has_archive and card.awaits_approval:
        actions.append(_change("Approve", "approve", "approval", [day]))
    if card.state.stage == "approved":
        undo = _change("Undo approval", "undo", "approval", [day])
        actions.append(f'<span data-confirm="{_LOSS}">{undo}</span>' if card.is_kept else undo)
    if card.state.has_before and not (card.state.stale or day.made_with.pinned):
        actions.append(_change("Go back to the board before", "back", "back", [day]))
    return "".join(actions)


def _others(card: Card) -> str:
    day = card.state.day
    if card.state.stage in ("released", "damaged") or not (day or card.problems):
        return ""
    if day and day.made_with.pinned:
        return paragraphs(["For another board, remove the pinned puzzle from the profile."])
    query = escape(urlencode({"date": card.date, "seen": day.id if day else ""}))
    return (
        '<div class="exhibits"></div>'
        f'<button id="more" data-others="/desk/other?{query}">Show six other boards</button>'
    )


def _change(name: str, action: str, key: str, days: Sequence[Day]) -> str:
    dates, seen = " ".join(str(day.date) for day in days), " ".join(day.id for day in days)
    return _button(name, action, key, dates=dates, seen=seen)


def _button(name: str, action: str, key: str, **fields: object) -> str:
    address = escape(f"/desk/{action}?{urlencode(fields)}")
    return f'<button id="{key}" data-post="{address}">{name}</button>'
