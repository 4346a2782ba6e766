"""Answers the desk's requests: for a page, for another board, and to change days.

Each change names the boards that the editor was looking at, and is refused if they are no longer
the ones there. So a second tab, a double tap or an edit of the profile cannot approve a board that
nobody has seen.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from threading import Lock
from typing import NamedTuple, TypeVar

from lotgen.base.dates import parse_date, ranges_text, today_in
from lotgen.editing.desk import pages
from lotgen.editing.desk.cards import Card, out_of_line, whole_weeks
from lotgen.editing.rerolls import NO_SALT_NOTE, rerolls
from lotgen.errors import DayError, InputError
from lotgen.files.body import puzzle_id
from lotgen.files.day import Day
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.salt import VARIABLE
from lotgen.profile.entries import entry_place, pin_entry
from lotgen.series import drafts, review
from lotgen.series.days import make_days
from lotgen.series.making import reported
from lotgen.series.preview import Preview
from lotgen.series.review import DayState
from lotgen.series.run import Request

T = TypeVar("T")
Fields = Mapping[str, str]

# The page shows its progress after about this many seconds of making days.
_BATCH_SECONDS = 0.7
_CHANGED = "{} has changed since the page showed it, so nothing was done. Look at it again"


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


class _Attempt(NamedTuple):
    """Records what came of making a day. It holds for as long as the day's recipe is the same."""

    recipe: DayRecipe
    problems: tuple[str, ...]
    has_failed: bool


class Desk:
    """Serves one series, and remembers what came of each attempt to make a day."""

    def __init__(self, request: Request, preview: Preview, call: Callable[[str], str]) -> None:
        """Set up the desk. `call` turns options into the whole command that a page suggests."""
        self._base, self._preview, self._call = request, preview, call
        self._attempts: dict[date, _Attempt] = {}
        self._changing = Lock()

    def page(self, fields: Fields) -> str:
        """Return the page of a date or a month. This only reads."""
        request, trouble = self._current()
        view = pages.View(
            title=request.profile.title,
            has_archive=_has_archive(request),
            problems=[trouble] if trouble else list(_doubts(request)),
            notes=list(self._notes(request)),
        )
        if "date" not in fields:
            month = fields.get("month", f"{request.today:%Y-%m}")
            first = parse_date(f"{month}-01")
            mondays = whole_weeks(first, pages.last_of_month(first))[::7]
            weeks = [self._week(request, monday, trouble) for monday in mondays]
            return pages.month_page(view, first, weeks)
        day = parse_date(fields["date"])
        week = self._week(request, day, trouble)
        state, paste = week[day.weekday()].state, None
        if state.day and state.stage == "draft" and not (view.has_archive or trouble):
            entry = pin_entry(request.profile, day, state.day.puzzle())
            paste = pages.Paste(entry, entry_place(request.profile, day))
        return pages.day_page(view, day, week, paste, repr(_recipe(request, day)))

    def other_board(self, fields: Fields) -> str:
        """Return the markup of the first reroll from `reroll` on that is not the board `seen`."""
        request = self._usable_request()
        day, first = parse_date(fields["date"]), int(fields["reroll"])
        for number, finding in rerolls(request, day, [first, first + 1]):
            if isinstance(finding, DayError):
                return pages.failed_board(number, str(finding))
            if puzzle_id(finding.puzzle) != fields.get("seen"):
                entry = pin_entry(request.profile, day, finding.puzzle)
                return pages.other_board(
                    day, number, finding, None if _has_archive(request) else entry
                )
        raise DayError(f"{day} has no other board within its limits")

    def make(self, fields: Fields) -> None:
        """Make the first of these days that are due, and as many more as there is time for."""
        with self._changing:
            request, deadline = self._usable_request(), time.monotonic() + _BATCH_SECONDS
            for state in review.states(request, _dates(fields)):
                if self._card(request, state).is_due:
                    self._attempts[state.date] = self._attempt(request, state.date)
                if time.monotonic() > deadline:
                    return

    def change(self, action: str, fields: Fields) -> str:
        """Change stored days, and say what was done. An unknown action raises KeyError."""
        change = {"pick": _pick, "back": _go_back, "approve": _approve, "undo": _undo}[action]
        dates, listener = _dates(fields), _Listener()
        with self._changing:
            request = replace(self._usable_request(), reporter=listener)
            if not _has_archive(request):
                raise InputError(f"there is no archive in {request.archive}")
            try:
                done = change(request, dates, fields)
            except DayError as error:
                raise DayError(". ".join([*listener.heard, str(error)])) from None
            if action in ("pick", "back"):
                self._attempts.pop(dates[0], None)
        return " ".join([done, *listener.heard])

    def _current(self) -> tuple[Request, str | None]:
        """Return a request with the latest profile that could be used, and why a later cannot."""
        changed, profile = self._preview.reload(), self._preview.profile
        request = replace(self._base, profile=profile, today=today_in(profile.timezone))
        if _has_archive(request):
            self._preview.unstored.clear()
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

    def _notes(self, request: Request) -> Iterator[str]:
        if _has_archive(request):
            return
        yield (
            f"There is no archive in {request.archive}, so nothing is stored or approved here. To "
            "keep a board, open its day and paste its entry into the profile. If the series should "
            f"have an archive, start one with `{self._call('--date tomorrow')}`."
        )
        if request.profile.salt == "optional" and not request.salt().id:
            yield NO_SALT_NOTE

    def _week(self, request: Request, day: date, trouble: str | None) -> list[Card]:
        week = [self._card(request, each) for each in review.states(request, whole_weeks(day, day))]
        odd = {each: (reason,) for each, reason in out_of_line(week, request.profile)}
        week = [replace(card, problems=odd.get(card.date, ()) + card.problems) for card in week]
        # Nothing is made from a profile that is no longer the one in the file.
        return [replace(card, is_due=False) for card in week] if trouble else week

    def _card(self, request: Request, state: DayState) -> Card:
        if state.damage:
            return Card(state, problems=(state.damage,))
        attempt = self._attempts.get(state.date)
        if attempt and attempt.recipe != _recipe(request, state.date):
            attempt = None
        if attempt and (content := self._preview.unstored.get(state.date)):
            state = _unstored_state(Day.read(content), request.today)
        # A past day that is missing here may well be on the site, with another board.
        is_wanted = state.date >= max(request.today, request.profile.start or date.min)
        is_lacking = bool(state.stale) or (state.day is None and is_wanted)
        is_kept = _is_kept(request, state)
        if attempt and attempt.has_failed == is_lacking:
            return Card(state, problems=attempt.problems, is_kept=is_kept)
        return Card(state, is_due=is_lacking, is_kept=is_kept)

    def _attempt(self, request: Request, day: date) -> _Attempt:
        listener, unstored = _Listener(), self._preview.unstored
        request, recipe = replace(request, reporter=listener), _recipe(request, day)
        if _has_archive(request):
            make_days(request, [day])
            (state,) = review.states(request, [day])
            has_failed = bool(state.stale) or state.day is None
        else:
            unstored.pop(day, None)
            for built in reported(review.previews(request, [day]), listener):
                unstored[day] = built.content
            has_failed = day not in unstored
        # A warning about the whole series, such as its key, is no fault of this day's.
        return _Attempt(
            recipe, tuple(each for each in listener.heard if str(day) in each), has_failed
        )


def _dates(fields: Fields) -> list[date]:
    return [parse_date(each) for each in fields["dates"].split()]


def _has_archive(request: Request) -> bool:
    return bool(request.archive.dates() or request.archive.trusted())


def _recipe(request: Request, day: date) -> DayRecipe:
    return recipe_of(request.profile, day, request.salt())


def _unstored_state(day: Day, today: date) -> DayState:
    if day.date <= today:
        return DayState(day.date, "released", day)
    return DayState(day.date, "pinned" if day.made_with.pinned else "draft", day)


def _is_kept(request: Request, state: DayState) -> bool:
    """Tell whether only its approval stops a day from getting another board."""
    if state.day is None or state.stage != "approved":
        return False
    salt = drafts.salt_change(state.day, request.salt())
    return drafts.order_for(state.day, _recipe(request, state.date), salt).keep is None


def _doubts(request: Request) -> Iterator[str]:
    """Yield each reason why the boards that the desk makes may not be the ones that go out."""
    if drafts.is_profile_forgotten(request):
        yield f"Nothing is remade, as {drafts.forgotten_text(request)}."
    if drafts.known_salt(request) is None:
        yield f"The series' salt is not at hand, so no board can be made. Check {VARIABLE}."


def _seen(request: Request, dates: Sequence[date], fields: Fields) -> list[Day]:
    """Return the stored days, if they are up to date and have the boards that the page showed."""
    days = []
    for state, seen in zip(review.states(request, dates), fields["seen"].split(), strict=True):
        if not state.day or state.day.id != seen or state.stale:
            raise DayError(_CHANGED.format(state.date))
        days.append(state.day)
    return days


def _approve(request: Request, dates: Sequence[date], fields: Fields) -> str:
    approved = review.approve_boards(request, _seen(request, dates, fields))
    return f"Approved {ranges_text(approved)}." if approved else "It is already released."


def _undo(request: Request, dates: Sequence[date], _fields: Fields) -> str:
    review.undo_approval(request, dates)
    return f"{ranges_text(dates)} is no longer approved, and follows its entry again."


def _go_back(request: Request, dates: Sequence[date], fields: Fields) -> str:
    (day,) = _seen(request, dates, fields)
    review.go_back(request, day.date)
    return f"{day.date} has its board from before, and is approved."


def _pick(request: Request, dates: Sequence[date], fields: Fields) -> str:
    (day,), number = dates, int(fields["reroll"])
    ((_, finding),) = rerolls(request, day, [number])
    if isinstance(finding, DayError) or puzzle_id(finding.puzzle) != fields["seen"]:
        raise DayError(_CHANGED.format(f"reroll {number}"))
    # Storing the same board again would put it in the place of the one to go back to.
    if request.archive.ids([day]).get(day) == fields["seen"]:
        return _approve(request, dates, fields)
    review.swap(request, day, number)
    return f"{day} has reroll {number}, and is approved."
