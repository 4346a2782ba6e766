"""Loads a profile and those it extends, and checks every day that it can describe."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from lotgen.base.dates import WEEKDAYS, weekday_of
from lotgen.base.text import decode, read_limited
from lotgen.errors import InputError
from lotgen.language.catalogue import ENGLISH, Catalogue
from lotgen.profile import nodes
from lotgen.profile.layers import KeySetting, Layers, Settings, layers_of, over
from lotgen.profile.model import validate
from lotgen.profile.pins import UnreadPin
from lotgen.profile.plan import Plan, PlayRules, given, plan_of, rules_of
from lotgen.profile.values import SaltRule, suggestion

MAX_PROFILE_MEGABYTES = 1
MAX_FILES = 10

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel; at the top level in a checkout.
SHIPPED = (
    _PACKAGE / "profiles" if (_PACKAGE / "profiles").is_dir() else _PACKAGE.parents[1] / "profiles"
)


@dataclass(frozen=True)
class Profile:
    series: str
    title: str
    rules: PlayRules
    # The extended profiles first.
    files: tuple[Layers, ...] = field(repr=False)
    timezone: str = "America/New_York"
    start: date | None = None
    salt: SaltRule = "optional"
    language: Catalogue = ENGLISH

    def plan(self, day: date) -> Plan:
        return self._plan(f"{weekday_of(day)} {day}", *(file.day(day) for file in self.files))

    def usual_plan(self, weekday: str, on: date, yearly: str | None = None) -> Plan:
        """A weekday's plan as it stands on a date, with no one-off change but this yearly one."""
        name = weekday if yearly is None else f"a {weekday} {yearly}"
        layers = (
            over(file.weekday(weekday, on), file.yearly.get(yearly or "", {}))
            for file in self.files
        )
        return self._plan(name if on == date.min else f"{name} from {on}", *layers)

    def _plan(self, name: str, *layers: Settings) -> Plan:
        return plan_of(over(*layers), name, self.files[-1].days_mark)

    def every_plan(self) -> Iterator[Plan]:
        """All that the profile can give. A yearly change falls on each weekday sooner or later."""
        for start in [date.min, *self.retunings()]:
            for yearly in [None, *self.yearlies()]:
                for weekday in WEEKDAYS:
                    yield self.usual_plan(weekday, start, yearly)
        yield from map(self.plan, self.one_offs())

    def yearlies(self) -> list[str]:
        return sorted({day for file in self.files for day in file.yearly})

    def retunings(self) -> list[date]:
        return sorted({start for file in self.files for start in file.starts})

    def one_offs(self) -> list[date]:
        return sorted({day for file in self.files for day in file.dates})


def load_profile(name: str | os.PathLike[str] = "daily") -> Profile:
    """Loads a shipped profile by its name, or any profile by its path."""
    profile = load_unattended(os.fspath(name))
    for plan in profile.every_plan():
        if isinstance(plan.puzzle, UnreadPin):
            raise InputError(plan.puzzle.cause)
    return profile


def load_unattended(name: str) -> Profile:
    """Loads a profile for cron, where a pin that cannot be read must cost only its own day."""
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
    try:
        text = decode(read_limited(path, MAX_PROFILE_MEGABYTES))
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    tree = nodes.parse(text, str(path))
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
