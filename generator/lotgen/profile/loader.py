"""Loads a profile and those it extends, and checks every day that it can describe."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import reduce
from pathlib import Path

from lotgen.base.dates import WEEKDAYS, weekday_of
from lotgen.base.text import read_named
from lotgen.errors import InputError
from lotgen.language.catalogue import ENGLISH, Catalogue
from lotgen.profile import nodes
from lotgen.profile.layers import (
    SHIPPED,
    Layers,
    layers_of,
    own_entries,
    weekly_entries,
    yearly_entries,
)
from lotgen.profile.levels import Keys, nearest_level, nearest_size
from lotgen.profile.model import validate
from lotgen.profile.pins import UnreadPin
from lotgen.profile.plan import Plan, PlayRules, given, plan_of, rules_of
from lotgen.profile.settings import KeySetting, Settings, entry_of, over
from lotgen.profile.values import SaltRule, suggestion

MAX_PROFILE_MEGABYTES = 1
MAX_FILES = 10


@dataclass(frozen=True)
class Profile:
    series: str
    title: str
    rules: PlayRules
    # The extended profiles come first.
    files: tuple[Layers, ...] = field(repr=False)
    timezone: str = "America/New_York"
    start: date | None = None
    salt: SaltRule = "optional"
    language: Catalogue = ENGLISH
    # This is where the player sends its records: `site`, or a collector's address.
    results: str | None = None
    # These keys come from the command line, and win over all files.
    options: Settings = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.files[-1].name

    def home(self) -> Layers:
        """Return the file that names the series."""
        return next(file for file in reversed(self.files) if "series" in file.heading)

    def plan(self, day: date) -> Plan:
        weekday = weekday_of(day)
        return self._plan(f"{weekday} {day}", weekday, day, own_entries(self.files, day))

    def usual_plan(self, weekday: str, on: date, yearly: str | None = None) -> Plan:
        """Return a weekday's plan as it stands on a date, with no change but this yearly one."""
        name = weekday if yearly is None else f"a {weekday} {yearly}"
        name = name if on == date.min else f"{name} from {on}"
        return self._plan(name, weekday, on, yearly_entries(self.files, yearly or ""))

    def own_entry(self, day: date) -> Settings:
        """Return the keys that `yearly` and `dates` give a date, without those of its week."""
        settings: Settings = {}
        for entry in own_entries(self.files, day):
            if "like" in entry and entry["like"].value:
                settings = {}
            settings = over(settings, entry)
        return settings

    def with_keys(self, keys: Keys) -> "Profile":
        """Return the profile with these keys on top of every day, as `--level` asks for."""
        return replace(self, options=entry_of(keys))

    def _plan(self, name: str, weekday: str, on: date, own: list[Settings]) -> Plan:
        entries = weekly_entries(self.files, weekday, on) + own
        settings = over(self._stacked(entries, on, (weekday,)), self.options)
        plan = plan_of(settings, name, self.files[-1].days_mark)
        return _fitted(plan, self.options) if self.options else plan

    def _stacked(self, entries: list[Settings], on: date, seen: tuple[str, ...]) -> Settings:
        """Lay the entries over each other. The last `like` starts afresh from its weekday."""
        places = [at for at, entry in enumerate(entries) if "like" in entry]
        like = entries[places[-1]]["like"] if places else None
        if like is None or like.value in (None, seen[-1]):
            return reduce(over, entries, {})
        if like.value in seen[1:]:
            raise like.mark.error(f"{' and '.join(seen[1:])} are like each other, in a circle")
        usual = self._stacked(weekly_entries(self.files, like.value, on), on, (*seen, like.value))
        # A note is about the date, not about the kind of board, so it stays.
        notes = [{"note": entry["note"]} for entry in entries[: places[-1]] if "note" in entry]
        return reduce(over, notes + entries[places[-1] :], usual)

    def every_plan(self) -> Iterator[Plan]:
        """Yield every plan that the profile can give. A yearly change falls on every weekday."""
        for start in [date.min, *self.retunings()]:
            for yearly in [None, *self.yearlies()]:
                for weekday in WEEKDAYS:
                    yield self.usual_plan(weekday, start, yearly)
        yield from map(self.plan, self.one_offs())

    def yearlies(self) -> list[str]:
        return sorted({day for file in self.files for day in file.yearly})

    def retunings(self) -> list[date]:
        return sorted({start for file in self.files for start in file.retunings})

    def one_offs(self) -> list[date]:
        return sorted({day for file in self.files for day in file.dates})


def _fitted(plan: Plan, options: Settings) -> Plan:
    """Fit the one of size and level that the options leave open to the one that they give."""
    limits = plan.limits
    if not limits or not limits.level or limits.layout:
        return plan
    level, size = limits.level, (limits.width, limits.height)
    if "size" not in options:
        return plan.with_keys({"size": nearest_size(level, *size)})
    nearest = nearest_level(level, *size)
    if "level" not in options and nearest not in (None, level):
        return plan.with_keys({"level": nearest})
    return plan


def load_profile(name: str | os.PathLike[str] = "daily") -> Profile:
    """Load a shipped profile by its name, or any profile by its path."""
    profile = load_unattended(os.fspath(name))
    for plan in profile.every_plan():
        if isinstance(plan.puzzle, UnreadPin):
            raise InputError(plan.puzzle.cause)
    return profile


def load_unattended(name: str) -> Profile:
    """Load a profile for cron, where a pin that cannot be read must cost only its own day."""
    files = _load(_locate(name, Path()), ())
    heading: dict[str, KeySetting] = {
        key: each for file in files for key, each in file.heading.items()
    }
    values = given(heading, Profile)
    if "series" not in values:
        raise nodes.Mark(files[-1].file, 1, ("series",)).error(
            "missing; it names and seeds the series"
        )
    profile = Profile(
        **{"title": values["series"], **values},
        rules=rules_of(heading),
        files=files,
    )
    list(profile.every_plan())  # Making a plan checks it.
    return profile


def _locate(name: str, folder: Path) -> Path:
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}
    if name in shipped:
        return shipped[name]
    path = folder / os.path.expanduser(name)  # noqa: PTH111 - Path.expanduser raises on ~nobody
    if os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a long name
        return path
    if path.suffix or "/" in name:
        raise InputError(f"there is no profile file {path}")
    nearby = [each.name for each in sorted(folder.glob("*.y*ml"))]
    raise InputError(f"there is no profile {name[:60]!r}; {suggestion(name, [*shipped, *nearby])}")


def _load(path: Path, children: tuple[Path, ...]) -> tuple[Layers, ...]:
    tree = nodes.parse(read_named(path, MAX_PROFILE_MEGABYTES), str(path))
    content = validate(tree)
    own = layers_of(content, tree, path.parent)
    if content.extends is None:
        return (own,)
    mark = tree.mark(("extends",))
    try:
        parent = _locate(content.extends.strip(), path.parent)
    except InputError as error:
        raise mark.error(error) from None
    children = (*children, path.resolve())
    if parent.resolve() in children:
        raise mark.error(f"{parent} extends itself, in a circle")
    if len(children) >= MAX_FILES:
        raise mark.error(f"the chain is longer than the limit of {MAX_FILES} profiles")
    return (*_load(parent, children), own)
