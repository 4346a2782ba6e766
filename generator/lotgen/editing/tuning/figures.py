"""Measures a weekday's samples, both as plain data for `--json` and as a table's cells."""

from collections import Counter
from collections.abc import Callable
from statistics import mean, median
from typing import Any

from lotgen.editing.tuning.sampling import DaySamples, Sample
from lotgen.generate.pipeline import budget_of
from lotgen.profile.limits import span_text
from lotgen.solve.techniques import TECHNIQUES

MEASURES: dict[str, Callable[[Sample], float]] = {
    "level": lambda sample: sample.made.level,
    "work": lambda sample: sample.made.feel.work,
    "steps": lambda sample: sample.found.steps,
    "graded": lambda sample: sample.found.graded,
    "chain": lambda sample: sample.made.solve.grade.chain,
    "par": lambda sample: len(sample.found.puzzle.clues),
    "mean_area": lambda sample: round(mean(_areas(sample)), 1),
    "largest_area": lambda sample: max(_areas(sample)),
    "effort": lambda sample: sample.made.feel.effort,
    "opening": lambda sample: sample.made.feel.opening,
    "coast_percent": lambda sample: sample.made.feel.coast_percent,
    "hint_steps": lambda sample: sample.made.feel.hint_steps,
}
COLUMNS = ("made", "size", "level", "work", "chain", "techniques", "depth", "par", "largest")
FEEL_COLUMNS = {
    "effort": "effort",
    "opening": "opening",
    "coast_percent": "coast %",
    "hint_steps": "hint steps",
    "steps": "steps",
}
LETTERS = dict(zip(TECHNIQUES, "FCSOT", strict=True))
LEGEND = (
    "Figures are the median (lowest-highest); steps are the search's cost. Techniques that some "
    "sample needs: "
    + ", ".join(f"{letter} {name}" for name, letter in LETTERS.items())
    + "; lower case if not all do."
)
TERMS = {
    "level": "How deep a board is, from 1 to 9, whatever its size.",
    "work": "How much a player must look past in the whole solve. A week rises by it.",
    "wave": "The easiest technique that does anything, applied everywhere at once.",
    "chain": "The number of waves in the solve.",
    "par": "The count of numbers on the board.",
    "effort": "The work for each number.",
    "opening": "The rectangles that can be drawn at first sight.",
    "coast": "The share of the board that falls by itself after the last idea.",
    "hint steps": "The most steps in any hint's argument.",
    "depth": "The rounds of forced moves before the deepest trial shows its dead end.",
    "steps": "What the search cost. A night fails when it passes the budget.",
    "no harder": "How often a day is no more work than the day before.",
}


def _areas(sample: Sample) -> list[int]:
    """Return the areas of the solution, since a clue may hide its number."""
    return [rect.area for rect in sample.made.solve.solution]


def values(day: DaySamples, measure: str) -> list[float]:
    return [MEASURES[measure](sample) for sample in day.samples]


def middle(day: DaySamples, measure: str) -> float:
    """Return the median to one decimal, and as an int if it is whole, so that it prints so."""
    value = round(median(values(day, measure)), 1)
    return int(value) if value == int(value) else value


def uses(day: DaySamples) -> dict[str, int]:
    """Count the samples that need each technique."""
    return {
        name: sum(name in each.made.solve.grade.waves for each in day.samples)
        for name in TECHNIQUES
    }


def depths(day: DaySamples) -> list[int]:
    found = (sample.made.solve.grade.trial_depth for sample in day.samples)
    return sorted(depth for depth in found if depth is not None)


def _spread_json(day: DaySamples, measure: str) -> dict[str, float] | None:
    found = values(day, measure)
    if not found:
        return None
    return {"min": min(found), "median": middle(day, measure), "max": max(found)}


def figures(day: DaySamples) -> dict[str, Any]:
    spreads = {measure: _spread_json(day, measure) for measure in MEASURES}
    return {
        "label": day.plan.label or (day.samples[0].made.label if day.samples else None),
        "asked_level": day.level,
        "pinned": bool(day.plan.puzzle),
        "samples": day.asked,
        "tried": day.tried,
        "succeeded": len(day.samples),
        "failure": day.failure,
        "budget": budget_of(day.plan),
        **spreads,
        "techniques": uses(day),
        "trial_depth": {str(depth): count for depth, count in Counter(depths(day)).items()},
    }


def spread(day: DaySamples, measure: str) -> str:
    found = values(day, measure)
    if not found:
        return "-"
    low, high = min(found), max(found)
    return f"{middle(day, measure)}" + (f" ({low}-{high})" if low < high else "")


def board_cells(day: DaySamples) -> list[str]:
    """Return a table's cell for each of COLUMNS."""
    made = f"{len(day.samples)}/{day.tried}"
    if not day.samples:
        return [made, *["-"] * (len(COLUMNS) - 1)]
    letters = "".join(
        letter if count == len(day.samples) else letter.lower()
        for letter, count in zip(LETTERS.values(), uses(day).values(), strict=True)
        if count
    )
    found = depths(day)
    depth = span_text((found[0], found[-1])) if found else "-"
    return [
        "pinned" if day.plan.puzzle else made,
        day.samples[0].found.puzzle.size,
        *(spread(day, measure) for measure in ("level", "work", "chain")),
        letters,
        depth,
        *(f"{middle(day, measure)}" for measure in ("par", "largest_area")),
    ]
