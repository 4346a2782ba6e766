"""Writes the page of `tune --html`, which adds charts and sample boards to the report."""

from collections.abc import Sequence
from itertools import chain
from math import nan
from statistics import quantiles
from typing import NamedTuple

from lotgen.editing.pages import COLOURS, chart, page, svg_of
from lotgen.editing.tuning.figures import TERMS, middle, values
from lotgen.editing.tuning.report import report_of
from lotgen.editing.tuning.sampling import DaySamples, Sample, Tuning
from lotgen.render.stepper import Stepper, stepper
from lotgen.solve.hints.story import story_of

HISTOGRAMS = {"work": "work", "chain": "chain", "par": "par", "steps": "search steps"}
# A board wider than this gets a row of its own, and only one is shown for a day.
WIDE = 14


class Board(NamedTuple):
    name: str
    sample: Sample
    stepper: Stepper


def tuning_page(tunings: Sequence[Tuning]) -> str:
    """Return the page of the first tuning. A second one is drawn beside it in the charts."""
    week = tunings[0].week
    return page(
        "tune.html",
        tunings[0].profile.title,
        report_of(tunings),
        names=[each.name for each in tunings],
        week=week,
        terms=TERMS,
        wide=WIDE,
        curves={measure: _curve(tunings, measure) for measure in ("work", "level")},
        histograms={
            weekday: {
                title: _histogram([each.week[weekday] for each in tunings], measure, title)
                for measure, title in HISTOGRAMS.items()
                if len(day.samples) > 1
            }
            for weekday, day in week.items()
        },
        boards={weekday: _boards(day) for weekday, day in week.items()},
    )


def _curve(tunings: Sequence[Tuning], measure: str) -> str:
    axes = chart(f"{measure}: median and middle half", 4.2, 2.8)
    for tuning, colour, style in zip(tunings, COLOURS, ("o-", "s--"), strict=False):
        days = tuning.week.values()
        # matplotlib breaks a line where a value is not a number.
        medians = [middle(day, measure) if day.samples else nan for day in days]
        # `quantiles` needs two values, so each is given twice in case there is only one.
        quartiles = [
            quantiles(values(day, measure) * 2, method="inclusive") if day.samples else [nan] * 3
            for day in days
        ]
        lows, _, highs = zip(*quartiles, strict=True)
        axes.plot(medians, style, color=colour)
        axes.vlines(range(len(days)), lows, highs, color=colour, alpha=0.25, linewidth=9)
    week = tunings[0].week
    labels = [name[:3].title() + ("" if day.samples else "\nnone") for name, day in week.items()]
    axes.set_xticks(range(len(week)), labels)
    axes.set_xlim(-0.4, len(week) - 0.6)
    if measure == "work":
        # Sunday is many times Monday's work, which a plain scale would press flat.
        axes.set_yscale("symlog", linthresh=10, linscale=0.3)
        axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set_ylim(0, 1.3 * axes.get_ylim()[1] if measure == "work" else 9.5)
    return svg_of(axes)


def _histogram(days: Sequence[DaySamples], measure: str, title: str) -> str:
    axes = chart(title, 2.1, 1.5)
    ours, *others = [values(day, measure) for day in days]
    low, high = int(min(chain(ours, *others))), int(max(chain(ours, *others)))
    step = (high - low) // 12 + 1
    edges = [edge - 0.5 for edge in range(low, high + step + 1, step)]
    axes.hist(ours, edges, color=COLOURS[0], rwidth=0.9)
    for other in others:
        axes.hist(other, edges, color=COLOURS[1], histtype="step", linewidth=1.5)
    axes.locator_params("x", nbins=3, integer=True, min_n_ticks=1)
    return svg_of(axes)


def _boards(day: DaySamples) -> list[Board]:
    """Pick the easiest, middle and hardest samples, or only the middle one of wide boards."""
    ranked = sorted(day.samples, key=lambda sample: sample.made.feel.work)
    if not ranked:
        return []
    places = {len(ranked) // 2: "The pinned puzzle" if day.plan.puzzle else "Middle"}
    if ranked[0].found.puzzle.width <= WIDE:
        places = {0: "Easiest", len(ranked) - 1: "Hardest"} | places
    return [_board(places[place], ranked[place]) for place in sorted(places)]


def _board(name: str, sample: Sample) -> Board:
    puzzle = sample.found.puzzle
    return Board(name, sample, stepper(puzzle, story_of(puzzle, sample.made.solve.grade)))
