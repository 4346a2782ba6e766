"""Writes results to stdout, and progress, warnings and errors to stderr."""

import shutil
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING, NoReturn, TextIO, TypeVar

import click

from lotgen.board.puzzle import Puzzle
from lotgen.files.body import StoredFeel, StoredGrade
from lotgen.files.day import Day
from lotgen.render.text import draw
from lotgen.solve.feel import Feel
from lotgen.solve.ladder import Grade
from lotgen.solve.level import LABELS, level_of

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")

# A bar appears after these seconds, for many items and for one, so that quick work shows none.
_BAR_DELAY, _LONE_DELAY = 0.2, 2.0
_TICK = 0.1


class Console:
    """Reports a command's work on the terminal.

    It gives no warning or error twice, as work on a series may meet one fault in several steps.
    """

    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet
        self.failures = 0
        self.warnings = 0
        # This holds every warning and error so far, so that a page can repeat them.
        self.problems: list[str] = []
        self._said: set[str] = set()
        # This holds the steps and budget of the search that is under way.
        self._search: tuple[int, int] | None = None

    def say(self, text: str = "") -> None:
        if not self.quiet:
            _echo(text, sys.stdout)

    def note(self, text: str) -> None:
        """Say something on stderr, where stdout may hold a file's bytes."""
        if not self.quiet:
            _echo(text, sys.stderr)

    def aside(self, message: str) -> None:
        if sys.stderr.isatty():
            self.note(message)

    def warn(self, message: str) -> None:
        if self._say_once(message):
            self.warnings += 1

    def fail(self, message: str) -> None:
        if self._say_once(f"Error: {message}"):
            self.failures += 1

    def _say_once(self, problem: str) -> bool:
        if is_new := problem not in self._said:
            self._said.add(problem)
            self.problems.append(problem)
            _echo(problem, sys.stderr)
        return is_new

    def track(self, items: Iterable[T], total: int) -> Iterator[T]:
        if self.quiet or not total or not sys.stderr.isatty():
            return iter(items)
        return self._with_bar(items, total)

    def watch(self, steps: int, budget: int) -> None:
        self._search = steps, budget

    def _with_bar(self, items: Iterable[T], total: int) -> Iterator[T]:
        """Yield the items while a thread draws the bar, so that it moves while one takes long."""
        done, finished = 0, threading.Event()
        _tqdm()  # Two threads must not both set its lock.

        def draw() -> None:
            with _bar(total) as bar:
                while not finished.wait(_TICK):
                    search = self._search
                    note = "step {:,} of at most {:,}".format(*search) if search else ""
                    bar.set_postfix_str(note, refresh=False)
                    bar.update(done - bar.n)

        drawer = threading.Thread(target=draw, daemon=True)
        drawer.start()
        try:
            for item in items:
                done, self._search = done + 1, None
                yield item
        finally:
            finished.set()
            drawer.join()

    def finish(self) -> None:
        if self.failures:
            raise SystemExit(1)


@cache
def _tqdm() -> "type[tqdm[NoReturn]]":
    """Import tqdm only for a terminal, as it takes a tenth of the time to start."""
    from tqdm import tqdm

    # Only this process draws. tqdm's own lock is a semaphore, which a killed run would leak.
    tqdm.set_lock(threading.RLock())
    return tqdm


def _bar(total: int) -> "tqdm[NoReturn]":
    # A terminal that knows no size, as in some containers, would get no bar from tqdm.
    columns, rows = shutil.get_terminal_size()
    return _tqdm()(
        total=total,
        ncols=columns - 1,
        nrows=rows,
        unit="",
        leave=False,
        miniters=0,
        smoothing=0,
        delay=_BAR_DELAY if total > 1 else _LONE_DELAY,
        bar_format=None if total > 1 else "Working: {elapsed}{postfix}",
    )


def _echo(text: str, stream: TextIO) -> None:
    """Write a line, with any progress bar out of its way."""
    with _tqdm().external_write_mode(stream) if sys.stderr.isatty() else nullcontext():
        click.echo(text, stream)


def grade_text(grade: Grade | StoredGrade) -> str:
    depth = "" if grade.trial_depth is None else f" of depth {grade.trial_depth}"
    return f"chain {grade.chain}, hardest technique {grade.hardest}{depth}"


def graded_text(puzzle: Puzzle, grade: Grade, feel: Feel) -> str:
    level = level_of(grade, feel.effort, puzzle.width * puzzle.height)
    return f"Level {level}, {LABELS[level]}.\nGrade: {grade_text(grade)}.\nFeel: {feel_text(feel)}."


def feel_text(feel: Feel | StoredFeel) -> str:
    work = "" if feel.work is None else f"work {feel.work}, "
    return (
        f"{work}effort {feel.effort}, opening {feel.opening}, coast {feel.coast_percent}%, "
        f"hint steps {feel.hint_steps}"
    )


def day_text(day: Day) -> str:
    grade = day.grade
    credit = f", by {day.author}" if day.author else ""
    note = f"\n{day.note}" if day.note else ""
    feel = f"\nFeel: {feel_text(day.feel)}" if day.feel else ""
    return (
        f"{day.title}: {day.date:%A} {day.date}{credit}{note}\n{draw(day.puzzle())}\n"
        f"{grade.label}, level {day.rating().level}, {day.width}x{day.height}, par {day.par}: "
        f"{grade_text(grade)}{feel}"
    )


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
