"""A plan says what one day must be, and the rules say how it is played."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from lotgen.board.puzzle import Puzzle
from lotgen.profile.contradictions import contradiction
from lotgen.profile.levels import Keys, limits_of
from lotgen.profile.limits import Limits, profile_key
from lotgen.profile.nodes import Mark
from lotgen.profile.pins import UnreadPin
from lotgen.profile.settings import TRIED, KeySetting, Settings, entry_of, over, value_of
from lotgen.profile.values import Input
from lotgen.solve.level import LABELS

# These keys say how much room a board has for large numbers.
_ROOM = frozenset({"size", "max_area"})


@dataclass(frozen=True)
class Plan:
    # It is None only beside a pinned puzzle.
    limits: Limits | None
    # Without one, the day takes the label of its board's level.
    label: str | None = None
    reroll: int = 0
    puzzle: Puzzle | UnreadPin | None = None
    author: str | None = None
    note: str | None = None
    # The plan keeps the keys that it was made from, so that a change to them can be tried.
    settings: Settings = field(default_factory=dict, compare=False, repr=False)

    def label_for(self, level: int) -> str:
        """Return the label of this day's board, given its level.

        A pinned puzzle does not inherit a label that was meant for boards of another level.
        """
        if self.label and not self._is_label_for_other_boards(level):
            return self.label
        return LABELS[level]

    def _is_label_for_other_boards(self, level: int) -> bool:
        label = self.settings.get("label")
        is_pinned = value_of(self.settings, "puzzle") is not None
        if label is None or not is_pinned or "puzzle" not in label.under:
            return False
        if self.limits and self.limits.level:
            return level != self.limits.level
        return self.label in LABELS.values()

    def writes(self, name: str) -> bool:
        """Return whether the profile writes this field of Limits, and no later level drops it."""
        return value_of(self.settings, profile_key(name)) is not None

    def with_keys(self, keys: Keys) -> "Plan":
        """Return the plan that an entry with these keys would make of this one."""
        return plan_of(over(self.settings, entry_of(keys)), "that day", TRIED)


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


def keys_of(size: tuple[int, int] | None, level: int | None) -> Keys:
    """Return the profile keys that --size and --level stand for. They lift any pin."""
    if not size and not level:
        return {}
    keys: dict[str, Any] = {"puzzle": None, "author": None}
    if level:
        keys["level"] = level
    if size:
        keys |= {"layout": None, "size": size}
    return keys


def given(settings: Settings, kind: type, prefix: str = "") -> dict[str, Any]:
    """Return the settings, other than lifted ones, that are fields of a dataclass."""
    values = {each.name: value_of(settings, prefix + each.name) for each in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def plan_of(settings: Settings, day: str, home: Mark) -> Plan:
    """Return the plan that a day's settings give, or raise InputError at the faulty key.

    `day` names the day in errors, and `home` is where its missing keys belong.
    """
    if value_of(settings, "author") and not value_of(settings, "puzzle"):
        cause = f"only a pinned puzzle has an author, and {day} has none"
        raise settings["author"].mark.error(cause)
    layout = value_of(settings, "layout")
    if isinstance(layout, UnreadPin):
        return Plan(None, **{"puzzle": layout, **given(settings, Plan)}, settings=settings)
    if layout and not value_of(settings, "size"):
        size = KeySetting((len(layout[0]), len(layout)), settings["layout"].mark)
        own: Settings = {**settings, "size": size}
    else:
        own = settings
    plan = Plan(_limits(own), **given(own, Plan), settings=settings)
    # A pinned puzzle is exempt from the limits, which then only give it warnings.
    if not plan.puzzle:
        _check(own, day, home)
    return plan


def _limits(settings: Settings) -> Limits | None:
    size = value_of(settings, "size")
    if not size or not (value_of(settings, "max_area") or value_of(settings, "level")):
        return None
    keys = {each.name: profile_key(each.name) for each in fields(Limits)}
    written = {name: settings[key].value for name, key in keys.items() if key in settings}
    resized = [name for name in written if settings[keys[name]].is_resized]
    limits = limits_of(size, written, resized)
    if written.get("largest_at_least") and settings["largest_at_least"].under & _ROOM:
        # It was written for another size or max_area, so it is cut down to what fits now.
        fitting = [area for area in limits.areas() if 2 * area <= limits.cells]
        written["largest_at_least"] = min(written["largest_at_least"], max(fitting, default=1))
        return limits_of(size, written, resized)
    return limits


def _check(settings: Settings, day: str, home: Mark) -> None:
    """Refuse a day whose written limits are incomplete, or contradict each other."""
    limits = _limits(settings)
    if limits is None:
        key = "max_area" if value_of(settings, "size") else "size"
        advice = "give it a size and a level, or start from a shipped week with `extends: daily`"
        mark = settings[key].mark if key in settings else home
        raise mark.error(f"{day} is missing {key}; {advice}")
    # What a level implies is left to the search, which can then name a level that works.
    if limits.level:
        written = {**settings, **entry_of({"max_area": limits.max_area, "level": None})}
        limits = _limits(written) or limits
    found = contradiction(limits)
    if found:
        # The key of the latest layer is the one that broke what held before.
        *earlier, latest = [each.mark for key, each in settings.items() if key in found.keys]
        others = "".join(f"; see {each}" for each in earlier)
        raise latest.error(f"on {day}, {found.cause}{others}")


def rules_of(heading: Settings) -> PlayRules:
    gold = replace(PlayRules.gold, **given(heading, MedalTerms, "rules.gold."))
    silver = replace(PlayRules.silver, **given(heading, MedalTerms, "rules.silver."))
    for key in ("hints", "over_par"):
        if getattr(gold, key) > getattr(silver, key):
            setting = heading.get(f"rules.gold.{key}") or heading[f"rules.silver.{key}"]
            raise setting.mark.error(f"gold allows more {key} than silver does")
    return PlayRules(**given(heading, PlayRules, "rules."), gold=gold, silver=silver)
