"""What one day must be, and the rules it is played by."""

from dataclasses import dataclass, fields
from itertools import takewhile
from typing import Any

from lotgen.board.puzzle import Puzzle
from lotgen.profile.contradictions import contradiction
from lotgen.profile.layers import KeySetting, Settings
from lotgen.profile.limits import Layout, Limits
from lotgen.profile.nodes import Mark
from lotgen.profile.pins import UnreadPin
from lotgen.profile.values import Input


@dataclass(frozen=True)
class Plan:
    # None only beside a pinned puzzle.
    limits: Limits | None
    # None names the day after its hardest technique.
    label: str | None = None
    reroll: int = 0
    puzzle: Puzzle | UnreadPin | None = None
    author: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class MedalTerms:
    hints: int
    over_par: int


@dataclass(frozen=True)
class PlayRules:
    id: str = "lot-lines/1"
    input: Input = "draw"
    hints: int = 3
    gold: MedalTerms = MedalTerms(0, 2)
    silver: MedalTerms = MedalTerms(1, 6)


def given(settings: Settings, kind: type, prefix: str = "") -> dict[str, Any]:
    """The settings, other than lifted ones, that are fields of a dataclass."""
    found = {each.name: settings.get(prefix + each.name) for each in fields(kind)}
    return {name: each.value for name, each in found.items() if each and each.value is not None}


def plan_of(settings: Settings, day: str, home: Mark) -> Plan:
    """`day` names the day in errors; `home` is where its missing keys belong."""
    values = given(settings, Plan)
    if "author" in values and "puzzle" not in values:
        raise settings["author"].mark.error(
            f"only a pinned puzzle has an author, and {day} has none"
        )
    if layout := settings["layout"].value if "layout" in settings else None:
        if isinstance(layout, UnreadPin):
            return Plan(None, **{"puzzle": layout, **values})
        settings = _under_layout(settings, layout)
    size = settings["size"].value if "size" in settings else None
    keys = given(settings, Limits) | given(settings, Limits, "techniques.")
    missing = [
        key for key, value in (("size", size), ("max_area", keys.get("max_area"))) if not value
    ]
    if not size or missing:
        if "puzzle" in values:
            return Plan(None, **values)
        mark = settings[missing[0]].mark if missing[0] in settings else home
        advice = "" if keys else "; to start from a shipped week, add `extends: daily`"
        raise mark.error(f"{day} is missing {' and '.join(missing)}{advice}")
    limits = Limits(size[0], size[1], **keys)
    # A pinned puzzle is exempt from the limits, which then only give it warnings.
    if "puzzle" not in values and (found := contradiction(limits)):
        # The key of the latest layer is the one that broke what held before.
        marks = [settings[key].mark for key in found.keys if key in settings]
        mark = max(marks, key=lambda each: _lateness(each, home))
        others = "".join(f"; see {each}" for each in marks if each != mark)
        raise mark.error(f"on {day}, {found.cause}{others}")
    return Plan(limits, **values)


def _under_layout(settings: Settings, layout: Layout) -> Settings:
    """A layout replaces an inherited size, symmetry and style. Given beside it, they must agree."""
    inherited = takewhile(lambda key: key != "layout", settings)
    replaced = {"size", "symmetry", "style"}.intersection(inherited)
    kept = {key: each for key, each in settings.items() if key not in replaced}
    if "size" not in kept or kept["size"].value is None:
        kept["size"] = KeySetting((len(layout[0]), len(layout)), settings["layout"].mark)
    return kept


def _lateness(mark: Mark, home: Mark) -> tuple[bool, int]:
    return mark.file == home.file, ("every_day", "days", "from", "yearly", "dates").index(
        mark.path[0]
    )


def rules_of(heading: Settings) -> PlayRules:
    gold, silver = (
        MedalTerms(
            **(vars(getattr(PlayRules, name)) | given(heading, MedalTerms, f"rules.{name}."))
        )
        for name in ("gold", "silver")
    )
    for key in ("hints", "over_par"):
        if getattr(gold, key) > getattr(silver, key):
            setting = heading.get(f"rules.gold.{key}") or heading[f"rules.silver.{key}"]
            raise setting.mark.error(f"gold allows more {key} than silver does")
    return PlayRules(**given(heading, PlayRules, "rules."), gold=gold, silver=silver)
