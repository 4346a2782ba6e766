"""Answers the desk's requests: for a page, for another board, and to change days.

Each change names the boards that the editor was looking at, with their states, and is refused if
either has changed. So a second window, a double tap or an edit of the profile can neither approve
a board that nobody has seen nor discard someone else's pick.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from threading import Lock
from typing import TypeVar

from lotgen.base.dates import parse_date, ranges_text
from lotgen.base.text import quoted
from lotgen.editing.desk import pages
from lotgen.editing.desk.cards import Card, card_of, whole_weeks, with_week_problems
from lotgen.editing.desk.maker import Maker
from lotgen.editing.preview import Preview
from lotgen.editing.rerolls import NO_SALT_NOTE, rerolls
from lotgen.errors import DayError, InputError
from lotgen.series import choosing, picking
from lotgen.series.intent import Intent, intent_of
from lotgen.series.request import Request
from lotgen.series.states import recipe_for, states

T = TypeVar("T")
Fields = Mapping[str, str]


class _Listener:
    """Acts as a Reporter, and keeps the warnings and failures for the page."""

    def __init__(self) -> None:
        self.heard: list[str] = []

    def aside(self, message: str) -> None:
        pass

    def warn(self, message: str) -> None:
        self.heard.append(message)

    def fail(self, message: str) -> None:
        self.heard.append(message)

    def track(self, items: Iterable[T], total: int) -> Iterator[T]:
        return iter(items)

    def watch(self, steps: int, budget: int) -> None:
        pass


class Desk:
    """Serves one series. Looking at it stores nothing: only a pick is written."""

    def __init__(self, preview: Preview, call: Callable[[str], str]) -> None:
        """Set up the desk. `call` turns options into the whole command that a page suggests."""
        self._preview, self._call = preview, call
        self._maker, self._changing = Maker(preview.built), Lock()

    def stop(self) -> None:
        self._maker.stop()

    def page(self, fields: Fields) -> str:
        """Return the page of a date or a month."""
        request, trouble = self._current()
        intent = intent_of(request)
        view = pages.View(
            title=request.profile.title,
            problems=[trouble] if trouble else list(_doubts(intent)),
            notes=list(_notes(intent)),
        )

        def week(day: date) -> list[Card]:
            cards = with_week_problems(self._cards(intent, whole_weeks(day, day)), request.profile)
            # Nothing is made from a profile that is no longer the one in the file.
            return [replace(card, is_due=False) for card in cards] if trouble else cards

        if "date" not in fields:
            first = _month(fields.get("month", f"{request.today:%Y-%m}"))
            mondays = whole_weeks(first, pages.last_of_month(first))[::7]
            return pages.month_page(view, first, list(map(week, mondays)))
        day = parse_date(fields["date"])
        cards = week(day)
        recipe = repr(recipe_for(intent, cards[day.weekday()].state))
        return pages.day_page(view, day, cards, recipe, self._call(f"swap {day} --force"))

    def other_board(self, fields: Fields) -> str:
        """Return the markup of the first reroll from `reroll` on that is not the board `seen`."""
        intent = intent_of(self._usable_request())
        day, first, seen = parse_date(fields["date"]), int(fields["reroll"]), fields["seen"]
        if intent.salt_error:
            raise intent.salt_error
        for other in rerolls(self._with_shown(intent), day, [first, first + 1]):
            if other.error or not seen.endswith(other.id):
                return pages.other_board(day, seen, other)
        raise DayError(f"{day} has no other board within its limits")

    def make(self, fields: Fields) -> None:
        """Search for those of these days that are due, and return when some may be done."""
        intent = intent_of(replace(self._usable_request(), jobs=self._preview.request.jobs))
        due = [card.state.pending for card in self._cards(intent, _dates(fields)) if card.is_due]
        self._maker.make(intent, list(filter(None, due)))

    def change(self, action: str, fields: Fields) -> str:
        """Record or undo picks, and say what was done. An unknown action raises KeyError."""
        change = {
            "approve": self._approve,
            "approve-week": self._approve_week,
            "undo": self._undo,
            "back": self._go_back,
            "pick": self._pick,
        }[action]
        dates, listener = _dates(fields), _Listener()
        with self._changing:
            request = replace(self._usable_request(), reporter=listener)
            done = change(request, dates, fields)
        advice = picking.sending_advice(intent_of(request))
        return " ".join(filter(None, [done, *listener.heard, advice]))

    def _approve(self, request: Request, dates: Sequence[date], fields: Fields) -> str:
        approved = picking.pick(
            request, lambda intent: choosing.approve(self._as_seen(intent, fields), dates)
        )
        return f"Approved {ranges_text(each.date for each in approved)}."

    def _approve_week(self, request: Request, dates: Sequence[date], fields: Fields) -> str:
        said = [self._approve(request, dates, fields)]
        skipped: dict[str, list[date]] = {}
        for card in self._cards(intent_of(request), whole_weeks(dates[0], dates[0])):
            if card.state.stage not in ("approved", "printed"):
                skipped.setdefault(card.stage.lower(), []).append(card.date)
        said += [f"Left out {ranges_text(own)} ({why})." for why, own in skipped.items()]
        return " ".join(said)

    def _undo(self, request: Request, dates: Sequence[date], fields: Fields) -> str:
        undone = picking.record(
            intent_of(request), lambda intent: choosing.undo(self._as_seen(intent, fields), dates)
        )
        which = ranges_text(each.date for each in undone)
        return f"{which} is no longer approved, and follows its entry again."

    def _go_back(self, request: Request, dates: Sequence[date], fields: Fields) -> str:
        (day,) = dates
        picking.pick(request, lambda intent: choosing.go_back(self._as_seen(intent, fields), day))
        return f"{day} has its board from before, and is approved."

    def _pick(self, request: Request, dates: Sequence[date], fields: Fields) -> str:
        (day,), number = dates, int(fields["reroll"])

        def action(intent: Intent) -> list[choosing.Change]:
            changes = choosing.swap(self._as_seen(intent, fields), day, number)
            if not all(each.built and each.built.has(fields["board"]) for each in changes):
                raise DayError(f"reroll {number} has changed since the page showed it")
            return changes

        picking.pick(request, action)
        return f"{day} has reroll {number}, and is approved."

    def _as_seen(self, intent: Intent, fields: Fields) -> Intent:
        """Return the intent to act on, unless a day is no longer as the page showed it."""
        cards = self._cards(intent, _dates(fields))
        for card, seen in zip(cards, fields["seen"].split(), strict=True):
            if card.seen != seen:
                is_same = card.day is not None and seen.endswith(card.day.id)
                board = "" if is_same else ", with another board"
                raise DayError(
                    f"{card.date} has changed since the page showed it, so nothing was done. "
                    f"Its state is now {card.state.stage}{board}"
                )
        return self._with_shown(intent)

    def _with_shown(self, intent: Intent) -> Intent:
        return replace(intent, shown=dict(self._preview.built))

    def _cards(self, intent: Intent, dates: Sequence[date]) -> list[Card]:
        return [
            card_of(intent, state, self._preview.built_for(state))
            for state in states(intent, dates)
        ]

    def _current(self) -> tuple[Request, str | None]:
        """Return a request with the latest profile that could be used, and why a later cannot."""
        changed = self._preview.reload()
        request = replace(self._preview.request, jobs=1, reporter=_Listener())
        if series := changed.get("otherSeries"):
            return request, f"The profile now names the series {series}. Restart `lotgen play`."
        if error := changed.get("profileError"):
            return request, f"Nothing can be changed until the profile is mended. {error}"
        return request, None

    def _usable_request(self) -> Request:
        request, trouble = self._current()
        if trouble:
            raise InputError(trouble)
        return request


def _dates(fields: Fields) -> list[date]:
    return [parse_date(each) for each in fields["dates"].split()]


def _month(text: str) -> date:
    try:
        return parse_date(f"{text}-01")
    except InputError:
        raise InputError(f"{quoted(text)} is not a month: write it as YYYY-MM") from None


def _notes(intent: Intent) -> Iterator[str]:
    if advice := picking.sending_advice(intent):
        yield advice
    if intent.request.lacks_salt() and not intent.salt_error:
        yield NO_SALT_NOTE


def _doubts(intent: Intent) -> Iterator[str]:
    """Yield each reason why the boards that the desk shows may not be the ones that go out."""
    yield from intent.picks.faults
    if intent.profile_error:
        yield f"Nothing is remade, as {intent.profile_error}."
    if intent.salt_error:
        yield f"The series' salt is not at hand, so no board can be made: {intent.salt_error}."
