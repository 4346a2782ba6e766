"""Fills the desk's two pages, a month and a day, and decides which buttons they have."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from lotgen.editing.desk.cards import Card
from lotgen.editing.markup import filled
from lotgen.editing.rerolls import Reroll, figures
from lotgen.editing.solving import examine
from lotgen.files.envelope import digest
from lotgen.render.exhibit import Exhibit

_DAY = timedelta(days=1)
_LOSS = "The profile gives this day another board, which will replace this one. Undo the approval?"


class View(NamedTuple):
    """Holds what both pages say of the series."""

    title: str
    problems: Sequence[str]
    notes: Sequence[str]


class _Press(NamedTuple):
    """Describes a button that changes days."""

    name: str
    action: str
    # This is the button's id, by which it keeps the focus when its part is replaced.
    key: str
    fields: Mapping[str, object]
    question: str | None = None


class _Week(NamedTuple):
    cards: Sequence[Card]
    approve: _Press | None


def last_of_month(first: date) -> date:
    return (first + 31 * _DAY).replace(day=1) - _DAY


def month_page(view: View, first: date, weeks: Sequence[Sequence[Card]]) -> str:
    links = {
        "Previous month": f"?month={first - _DAY:%Y-%m}",
        "Next month": f"?month={last_of_month(first) + _DAY:%Y-%m}",
    }
    heading = f"{first:%B %Y}"
    return filled("desk.html", view=view, heading=heading, links=links, weeks=map(_week, weeks))


def day_page(view: View, day: date, week: Sequence[Card], recipe: str, force: str) -> str:
    """Write a day's page. `force` is the command that swaps this day whatever its state."""
    links = {
        f"{day:%B}": f"?month={day:%Y-%m}",
        "Previous day": f"?date={day - _DAY}",
        "Next day": f"?date={day + _DAY}",
    }
    card, no_others = week[day.weekday()], None
    if card.state.stage == "printed":
        no_others = f"This board is printed. To change it all the same, run `{force}`."
    elif card.is_pinned and card.state.stage != "released":
        no_others = "For another board, remove the pinned puzzle from the profile."
    return filled(
        "desk_day.html",
        view=view,
        heading=f"{day:%A} {day.day} {day:%B %Y}",
        links=links,
        weeks=[_week(week)],
        card=card,
        shown=_exhibit(card),
        presses=_presses(card),
        recipe=digest(recipe.encode()),
        no_others=no_others,
        has_others=card.can_be_swapped,
    )


def other_board(day: date, seen: str, other: Reroll) -> str:
    """Write a reroll, with the button that picks it in the place of the board that was `seen`."""
    fields = {"dates": day, "seen": seen, "reroll": other.number, "board": other.id}
    pick = _Press(f"Pick reroll {other.number}", "pick", f"pick-{other.number}", fields)
    return filled("desk_other.html", other=other, pick=pick).strip()


def _week(cards: Sequence[Card]) -> _Week:
    waiting = [card for card in cards if card.awaits_approval]
    if not waiting or any(card.is_due for card in cards):
        return _Week(cards, None)
    key = f"approve-{cards[0].date}"
    return _Week(cards, _Press("Approve the week", "approve-week", key, _fields(waiting)))


def _fields(cards: Sequence[Card]) -> dict[str, object]:
    dates = " ".join(str(card.date) for card in cards)
    return {"dates": dates, "seen": " ".join(card.seen for card in cards)}


def _presses(card: Card) -> list[_Press]:
    presses, fields = [], _fields([card])
    if card.awaits_approval:
        presses.append(_Press("Approve", "approve", "approval", fields))
    if card.state.stage == "approved":
        question = _LOSS if card.is_kept else None
        presses.append(_Press("Undo approval", "undo", "approval", fields, question))
    if card.has_before and card.can_be_swapped:
        presses.append(_Press("Go back to the board before", "back", "back", fields))
    return presses


def _exhibit(card: Card) -> Exhibit | None:
    day = card.day
    if day is None:
        return None
    finding = examine(day.puzzle())
    heading = f"{day.grade.label}, {day.width}×{day.height}"
    if day.author:
        heading += f", by {day.author}"
    if card.reroll is not None:
        heading += f", reroll {card.reroll}"
    facts = [*filter(None, [day.note]), *figures(finding)]
    return Exhibit(heading, day.puzzle(), facts=facts, story=finding.story)
