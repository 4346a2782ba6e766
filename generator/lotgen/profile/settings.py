"""Lays one entry over a day's settings. Most keys just win, but a few also replace other keys."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lotgen.profile.levels import AMOUNT, FLOW, IDEA, Keys
from lotgen.profile.limits import profile_key
from lotgen.profile.nodes import Mark
from lotgen.solve.level import LABELS

TRIED = Mark("the options", 1)

_DIFFICULTY = tuple(map(profile_key, (*IDEA, *AMOUNT, *FLOW)))
# Written beside a level, these belong to that level's day, and another level brings its own.
_SUITED_TO_A_LEVEL = ("max_area", "min_area", "largest_at_least", "max_ones")
_SET_BY_A_LAYOUT = ("size", "symmetry", "style")


class KeySetting(NamedTuple):
    # None lifts the key.
    value: Any
    mark: Mark
    # This is true if the entry that sets this key also sets a level.
    is_beside_level: bool = False
    # These are the keys that later entries have set, such as the size that it must now suit.
    under: frozenset[str] = frozenset()
    # This is true once a later entry has changed the size that this key was written for.
    is_resized: bool = False
    # A level or a layout has replaced these settings. They come back if it is lifted.
    replaced: "Settings" = {}  # noqa: RUF012 - it is never changed


# Settings are found by their dotted key, such as "techniques.allowed", and the latest come last.
Settings = Mapping[str, KeySetting]


def entry_of(keys: Keys) -> Settings:
    """Return an entry of keys that no file holds."""
    return {key: KeySetting(value, TRIED._replace(path=(key,))) for key, value in keys.items()}


def value_of(settings: Settings, key: str) -> Any:
    return settings[key].value if key in settings else None


def over(settings: Settings, entry: Settings) -> Settings:
    """Return the settings that a day has once this entry lies on top of them."""
    inherited, own = dict(settings), dict(entry)
    for key in ("layout", "level"):
        if key not in entry:
            continue
        earlier = inherited[key].replaced if key in inherited else {}
        if entry[key].value is None:
            inherited = {**earlier, **inherited}
            continue
        replaced = {name: inherited.pop(name) for name in _replaced_by(key, inherited)}
        own[key] = entry[key]._replace(replaced={**earlier, **replaced})
    if value_of(entry, "size") and value_of(inherited, "size") not in (None, entry["size"].value):
        has_level = value_of({**inherited, **entry}, "level") is not None
        inherited = _resized(inherited, entry["size"].mark, has_level)
    kept = {
        key: each._replace(under=each.under.union(entry))
        for key, each in inherited.items()
        if key not in entry
    }
    return kept | own


def _resized(inherited: Settings, size: Mark, has_level: bool) -> dict[str, KeySetting]:
    """Mark the keys that were written for the old size: those beside it, and in other files.

    An amount of work means another level on another size. So where there is a level, such an
    amount is dropped, and the level gives one that suits the new size.
    """
    old, found = inherited["size"].mark, {}
    for key, setting in inherited.items():
        is_beside_old = (setting.mark.file, setting.mark.path[:-1]) == (old.file, old.path[:-1])
        if setting.value is None or not (is_beside_old or setting.mark.file != size.file):
            found[key] = setting
        elif not (has_level and key in AMOUNT):
            found[key] = setting._replace(is_resized=True)
    return found


def _replaced_by(key: str, inherited: Settings) -> list[str]:
    if key == "layout":
        return [name for name in inherited if name in _SET_BY_A_LAYOUT]
    return [name for name, each in inherited.items() if _is_for_another_level(name, each)]


def _is_for_another_level(key: str, setting: KeySetting) -> bool:
    if key in _SUITED_TO_A_LEVEL:
        return setting.is_beside_level
    if key == "label":
        return setting.value in LABELS.values()
    return key in _DIFFICULTY
