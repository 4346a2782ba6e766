"""A made puzzle as the content of its day file."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from lotgen.archive.document import DAY_TYPE, FORMAT, Day
from lotgen.archive.envelope import canonical, digest
from lotgen.board.candidates import candidates
from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.grading.ladder import Grade
from lotgen.grading.techniques import Technique
from lotgen.hints.hint import Hint, Step
from lotgen.pipeline import Made, Order
from lotgen.profile.loader import Profile
from lotgen.profile.pins import UnreadPin
from lotgen.profile.plan import Rules
from lotgen.salt import Salt
from lotgen.search.limits import Limits

Json = dict[str, Any]

_LABELS: dict[Technique, str] = {
    "one_fit": "Easy",
    "only_cover": "Easy",
    "shared_cells": "Medium",
    "only_owner": "Medium",
    "trial": "Hard",
}


@dataclass(frozen=True)
class Edition:
    """Everything that goes into a day's file, apart from the puzzle."""

    order: Order
    title: str
    timezone: str
    rules: Rules
    revision: int = 1


def edition_of(profile: Profile, day: date, salt: Salt, revision: int = 1) -> Edition:
    order = Order(profile.series, day, profile.plan(day), salt)
    return Edition(order, profile.title, profile.timezone, profile.rules, revision)


def compose(edition: Edition, made: Made) -> bytes:
    """Canonical, and with no build time, so that the same day is the same bytes."""
    order, puzzle, grade = edition.order, made.puzzle, made.solve.grade
    par = len(puzzle.clues)
    content = {
        "type": DAY_TYPE,
        "format": FORMAT,
        "series": order.series,
        "title": edition.title,
        "date": order.date.isoformat(),
        "timezone": edition.timezone,
        "revision": edition.revision,
        "id": puzzle_id(puzzle),
        **board_json(puzzle),
        "solution": listed(made.solve.solution),
        "par": par,
        "rules": _rules(edition.rules, par),
        "grade": {"label": _label(order, grade.hardest), **grade_json(grade)},
        "hints": [_hint(hint) for hint in made.hints],
        "made_with": _made_with(order),
    }
    if order.plan.author:
        content["author"] = order.plan.author
    if edition.rules.input == "choose":
        content["candidates"] = [listed(own) for own in candidates(puzzle)]
    return canonical(content)


def changes(day: Day, edition: Edition) -> list[str]:
    """The profile's keys that would now give this day another file."""
    plan, made_with = edition.order.plan, day.made_with
    pairs: dict[str, tuple[object, object]] = {
        "title": (day.title, edition.title),
        "timezone": (day.timezone, edition.timezone),
        "rules": (day.rules.model_dump(), _rules(edition.rules, day.par)),
        "label": (day.grade.label, _label(edition.order, day.grade.hardest)),
        "author": (day.author, plan.author),
        "puzzle": (day.puzzle() if made_with.pinned else None, plan.puzzle),
    }
    if made_with.pinned and isinstance(plan.puzzle, UnreadPin):
        del pairs["puzzle"]  # The day file holds the only copy, so there is nothing to compare.
    if plan.limits and not plan.puzzle and (stored := stored_limits(day)):
        pairs["algorithm"] = made_with.algorithm, plan.algorithm
        pairs["reroll"] = made_with.reroll, plan.reroll
        pairs |= {key: (value, getattr(plan.limits, key)) for key, value in vars(stored).items()}
    names = {"width": "size", "height": "size", "allowed": "techniques", "required": "techniques"}
    return list(
        dict.fromkeys(names.get(key, key) for key, (was, now) in pairs.items() if was != now)
    )


def stored_limits(day: Day) -> Limits | None:
    return Limits(**dict(day.made_with.limits)) if day.made_with.limits else None


def puzzle_id(puzzle: Puzzle) -> str:
    return digest(canonical(board_json(puzzle)))[:16]


def board_json(puzzle: Puzzle) -> Json:
    return {"width": puzzle.width, "height": puzzle.height, "clues": listed(puzzle.clues)}


def grade_json(grade: Grade) -> Json:
    return {
        "hardest": grade.hardest,
        "chain": grade.chain,
        "trial_depth": grade.trial_depth,
        "waves": list(grade.waves),
    }


def listed(parts: Iterable[Rect | Clue]) -> list[Json]:
    return [part._asdict() for part in parts]


def _label(order: Order, hardest: Technique) -> str:
    return order.plan.label or _LABELS[hardest]


def _rules(rules: Rules, par: int) -> Json:
    medals = {
        name: {"hints": medal.hints, "placements": par + medal.over_par}
        for name, medal in (("gold", rules.gold), ("silver", rules.silver))
    }
    return {"id": rules.id, "input": rules.input, "hints": rules.hints, **medals}


def _hint(hint: Hint) -> Json:
    return {
        "rect": hint.rect._asdict(),
        "forced_by": hint.forced_by,
        "cell": hint.cell._asdict(),
        "text": hint.text,
        "because": [_step(step) for step in hint.because],
    }


def _step(step: Step) -> Json:
    return {
        "technique": step.technique,
        "cell": step.cell._asdict(),
        "rules_out": listed(step.rules_out),
        "forces": listed(step.forces),
        "text": step.text,
    }


def _made_with(order: Order) -> Json:
    plan = order.plan
    # The salt is noted on a pinned day too, so that the newest day always tells which is in use.
    if plan.puzzle or not plan.limits:
        return {"pinned": True, "salt": order.salt.id}
    limits = {key: value for key, value in vars(plan.limits).items() if value is not None}
    return {
        "algorithm": plan.algorithm,
        "reroll": plan.reroll,
        "salt": order.salt.id,
        "limits": limits,
    }
