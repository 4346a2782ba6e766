"""Stacks one file's layers: every_day, days, from, yearly and dates. Later ones win key by key."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from lotgen.base.dates import WEEKDAYS, month_day, weekday_of
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.language.reader import read_language
from lotgen.profile.model import Heading, KeyGroup, ProfileFile
from lotgen.profile.nodes import KeyPath, Mark, Tree
from lotgen.profile.pins import read_layout, read_pin


class KeySetting(NamedTuple):
    # None lifts the key.
    value: Any
    mark: Mark
    # This is true if the entry that sets this key also sets a level.
    is_beside_level: bool = False


# Settings are found by their dotted key, such as "techniques.allowed".
Settings = Mapping[str, KeySetting]

_GROUPS = {
    "techniques": ("allowed", "required"),
    "rules": ("id", "input", "hints", "gold", "silver"),
    "rules.gold": ("hints", "over_par"),
    "rules.silver": ("hints", "over_par"),
}


@dataclass(frozen=True)
class Layers:
    file: str
    heading: Settings
    # Each week holds the weekdays' settings: the first before any start, the others from theirs on.
    starts: tuple[date, ...]
    weeks: tuple[Mapping[str, Settings], ...]
    # Yearly entries are found by MM-DD.
    yearly: Mapping[str, Settings]
    dates: Mapping[date, Settings]
    # The error for a missing weekday points here.
    days_mark: Mark

    def weekday(self, name: str, on: date) -> Settings:
        return self.weeks[bisect_right(self.starts, on)][name]

    def day(self, day: date) -> Settings:
        usual = self.weekday(weekday_of(day), day)
        return over(usual, self.yearly.get(month_day(day), {}), self.dates.get(day, {}))


def over(*layers: Settings) -> Settings:
    """Merge layers, of which later ones win. Keys come out in the order of their last setting."""
    merged: dict[str, KeySetting] = {}
    for layer in layers:
        for key, setting in layer.items():
            merged.pop(key, None)
            merged[key] = setting
    return merged


def layers_of(content: ProfileFile, tree: Tree, folder: Path) -> Layers:
    def settings(parent: object, *path: str) -> Settings:
        return _settings(getattr(parent, path[-1], None), path, tree, folder)

    defaults = settings(content, "every_day")
    weeks = [{name: over(defaults, settings(content.days, "days", name)) for name in WEEKDAYS}]
    retunings = sorted((content.from_ or {}).items())
    for start, retuning in retunings:
        path = "from", start.isoformat()
        defaults = settings(retuning, *path, "every_day")
        weeks.append(
            {
                name: over(weeks[-1][name], defaults, settings(retuning, *path, name))
                for name in WEEKDAYS
            }
        )
    written = _settings(content, (), tree, folder)
    return Layers(
        file=tree.file,
        heading={
            key: each for key, each in written.items() if each.mark.path[0] in Heading.model_fields
        },
        starts=tuple(start for start, _ in retunings),
        weeks=tuple(weeks),
        yearly={
            day: _settings(entry, ("yearly", day), tree, folder)
            for day, entry in (content.yearly or {}).items()
        },
        dates={
            day: _settings(entry, ("dates", day.isoformat()), tree, folder)
            for day, entry in (content.dates or {}).items()
        },
        days_mark=tree.mark(("days",)),
    )


def _settings(part: KeyGroup | None, path: KeyPath, tree: Tree, folder: Path) -> Settings:
    settings: dict[str, KeySetting] = {}
    has_level = getattr(part, "level", None) is not None
    for inner, value in part.written() if part else ():
        mark = tree.mark((*path, *inner))
        key = ".".join(inner)
        if key == "puzzle":
            # Credit goes with its puzzle, and never passes to one pinned over it.
            settings["author"] = KeySetting(None, mark)
            value = read_pin(value, folder, mark) if isinstance(value, str) else None
        if key == "layout" and isinstance(value, str):
            value = read_layout(value, folder, mark)
        if key == "language" and isinstance(value, str):
            value = _language(value, folder, mark)
        settings |= dict.fromkeys(_leaves(key), KeySetting(value, mark, has_level))
    return settings


def _language(source: str, folder: Path, mark: Mark) -> Catalogue:
    try:
        return read_language(source, folder)
    except InputError as error:
        raise mark.error(error) from None


def _leaves(key: str) -> list[str]:
    """Return the keys in a group, which are lifted with it, or else the key itself."""
    return [leaf for name in _GROUPS.get(key, ()) for leaf in _leaves(f"{key}.{name}")] or [key]
