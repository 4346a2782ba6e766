"""Reads one file's layers, and puts those of several files in the order in which they apply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from lotgen.base.dates import WEEKDAYS, month_day
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.language.reader import read_language
from lotgen.profile.model import Heading, KeyGroup, ProfileFile
from lotgen.profile.nodes import KeyPath, Mark, Tree
from lotgen.profile.pins import read_layout, read_pin
from lotgen.profile.settings import KeySetting, Settings

# A week gives each weekday its entries: that for every day, and then its own.
Week = Mapping[str, tuple[Settings, ...]]

_PACKAGE = Path(__file__).resolve().parents[1]
# The shipped profiles are inside the package in a wheel, and at the top level in a checkout.
SHIPPED = (
    _PACKAGE / "profiles" if (_PACKAGE / "profiles").is_dir() else _PACKAGE.parents[1] / "profiles"
)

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
    week: Week
    # These are the weeks under `from`, by the date on which each starts.
    retunings: Mapping[date, Week]
    # Yearly entries are found by MM-DD.
    yearly: Mapping[str, Settings]
    dates: Mapping[date, Settings]
    # The error for a missing weekday points here.
    days_mark: Mark

    @property
    def is_shipped(self) -> bool:
        return is_shipped(self.file)

    @property
    def name(self) -> str:
        """Name the file in a way that survives a move of its folder."""
        return Path(self.file).stem if self.is_shipped else Path(self.file).name


def is_shipped(file: str) -> bool:
    return Path(file).parent == SHIPPED


def weekly_entries(files: Sequence[Layers], weekday: str, on: date) -> list[Settings]:
    """List the entries that give a weekday's usual keys on a date, the strongest last.

    A file's undated entries lie on the whole week that it extends. Its `from` entries take their
    places among its parent's by date, just as they would if they were pasted into the parent.
    """
    settled: list[Settings] = []
    dated: list[tuple[date, Settings]] = []
    for file in files:
        if file.week[weekday]:
            settled += [entry for _, entry in dated]
            settled += file.week[weekday]
            dated = []
        for start, week in file.retunings.items():
            if start <= on:
                dated += [(start, entry) for entry in week[weekday]]
        dated.sort(key=lambda each: each[0])
    return settled + [entry for _, entry in dated]


def yearly_entries(files: Sequence[Layers], day_of_year: str) -> list[Settings]:
    return [file.yearly[day_of_year] for file in files if day_of_year in file.yearly]


def own_entries(files: Sequence[Layers], day: date) -> list[Settings]:
    """List what `yearly` and `dates` say of a date. They lie on the weeks of all the files."""
    one_offs = [file.dates[day] for file in files if day in file.dates]
    return yearly_entries(files, month_day(day)) + one_offs


def layers_of(content: ProfileFile, tree: Tree, folder: Path) -> Layers:
    def entry(parent: object, *path: str) -> Settings:
        return _settings(getattr(parent, path[-1], None), path, tree, folder)

    def week(every_day: Settings, days: object, *path: str) -> Week:
        both = {name: (every_day, entry(days, *path, name)) for name in WEEKDAYS}
        return {name: tuple(filter(None, entries)) for name, entries in both.items()}

    retunings = {}
    for start, retuning in (content.from_ or {}).items():
        path = "from", start.isoformat()
        retunings[start] = week(entry(retuning, *path, "every_day"), retuning, *path)
    written = _settings(content, (), tree, folder)
    return Layers(
        file=tree.file,
        heading={
            key: each for key, each in written.items() if each.mark.path[0] in Heading.model_fields
        },
        week=week(entry(content, "every_day"), content.days, "days"),
        retunings=retunings,
        yearly={
            day: _settings(keys, ("yearly", day), tree, folder)
            for day, keys in (content.yearly or {}).items()
        },
        dates={
            day: _settings(keys, ("dates", day.isoformat()), tree, folder)
            for day, keys in (content.dates or {}).items()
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
