"""Declares the keys of a profile file, to validate one and to give the published JSON Schema."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError, WithJsonSchema

from lotgen.base.dates import WEEKDAYS, looks_like_date
from lotgen.base.records import json_schema
from lotgen.board.puzzle import MAX_DAY_SIDE, MIN_DAY_SIDE
from lotgen.board.symmetry import Symmetry
from lotgen.errors import InputError
from lotgen.profile import values
from lotgen.profile.limits import Style
from lotgen.profile.nodes import KeyPath, Raw, Tree
from lotgen.solve.techniques import TECHNIQUES


def _key(parse: Callable[[Raw], object], *shapes: dict[str, Any]) -> Any:
    """Return the type of a key that `parse` reads and null lifts, with its shapes in the schema."""

    def validate(raw: Raw) -> object:
        try:
            return None if raw is None else parse(raw)
        except InputError as error:
            raise ValueError(str(error)) from None

    schema = WithJsonSchema({"anyOf": [*shapes, {"type": "null"}]})
    return Annotated[Any, PlainValidator(validate), schema, Field(default=None)]


def _integer(low: int = 0, high: int = values.LARGEST) -> dict[str, Any]:
    return {"type": "integer", "minimum": low, "maximum": high}


def _string(pattern: str) -> dict[str, Any]:
    return {"type": "string", "pattern": f"^{pattern}$"}


def _choice(names: tuple[str, ...], kind: str) -> Any:
    return _key(partial(values.choice, names=names, kind=kind), {"enum": list(names)})


_DATE = r"\d{4}-\d\d-\d\d"
_PAIR = {"type": "array", "items": _integer(), "minItems": 1, "maxItems": 2}
WholeKey: Any = _key(values.whole, _integer())
Area: Any = _key(partial(values.whole, low=1), _integer(1))
Percent: Any = _key(values.percent, _integer(0, 100))
Size: Any = _key(
    values.size, _integer(MIN_DAY_SIDE, MAX_DAY_SIDE), _string(r"\d+ ?[xX×] ?\d+"), _PAIR
)
Range: Any = _key(values.span, _integer(), _PAIR, _string(r"\d+ ?- ?\d+"))
Percents: Any = _key(values.percents, _integer(0, 100), _PAIR, _string(r"\d+%? ?- ?\d+%?"))
LevelKey: Any = _key(partial(values.whole, low=1, high=9), _integer(1, 9))
Weekday: Any = _key(values.weekday, {"enum": list(WEEKDAYS)})
Text: Any = _key(values.text, {"type": "string", "minLength": 1, "maxLength": values.LONGEST_TEXT})
Names: Any = _key(values.techniques, {"type": "array", "items": {"enum": list(TECHNIQUES)}})
Source: Any = _key(values.source, {"type": ["string", "array"]})
SeriesKey: Any = _key(values.series, _string(values.SERIES))
Language: Any = _key(values.source, {"type": "string"})
Zone: Any = _key(values.zone, {"type": "string"})
Date: Any = _key(values.day, _string(_DATE))
_SYMMETRY = {"enum": list(get_args(Symmetry))}
Symmetries: Any = _key(values.symmetries, _SYMMETRY, {"type": "array", "items": _SYMMETRY})
Areas: Any = _key(values.areas, {"type": "array", "items": _integer(1), "minItems": 1})
StyleName: Any = _choice(get_args(Style), "style")
SaltKey: Any = _key(values.salt_rule, {"enum": list(get_args(values.SaltRule))})
ResultsKey: Any = _key(values.results, {"const": "site"}, _string(values.COLLECTOR))
InputName: Any = _choice(get_args(values.Input), "input")


class KeyGroup(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def written(self) -> Iterator[tuple[KeyPath, object]]:
        """Yield the path and value of each key that the file gives. A lifted key has None."""
        for name in type(self).model_fields:
            if name in self.model_fields_set:
                value = getattr(self, name)
                if isinstance(value, KeyGroup):
                    yield from (((name, *path), inner) for path, inner in value.written())
                else:
                    yield (name,), value


class Techniques(KeyGroup):
    allowed: Names
    required: Names


class EntryKeys(KeyGroup):
    """What one day must be. A later layer overrides it key by key; null lifts a key."""

    # `puzzle` must come before `author`, as it lifts the author of the puzzle that it replaces.
    like: Weekday
    puzzle: Source
    layout: Source
    level: LevelKey
    label: Text
    note: Text
    size: Size
    max_area: Area
    min_area: Area
    largest_at_least: Area
    max_ones: WholeKey
    max_twos_percent: Percent
    max_same_percent: Percent
    max_common_percent: Percent
    numbers: Areas
    include: Areas
    symmetry: Symmetries
    style: StyleName
    shapes_percent: Percents
    hidden_percent: Percents
    techniques: Techniques | None = None
    trial_depth: Range
    chain: Range
    effort: Range
    work: Range
    opening_at_least: WholeKey
    max_opening_percent: Percent
    max_coast_percent: Percent
    max_hint_steps: WholeKey
    # It has no effect, and is read because stored profiles have it.
    algorithm: WholeKey
    reroll: WholeKey
    author: Text


class Days(KeyGroup):
    monday: EntryKeys | None = None
    tuesday: EntryKeys | None = None
    wednesday: EntryKeys | None = None
    thursday: EntryKeys | None = None
    friday: EntryKeys | None = None
    saturday: EntryKeys | None = None
    sunday: EntryKeys | None = None


class Retuning(Days):
    every_day: EntryKeys | None = None


class MedalKeys(KeyGroup):
    hints: WholeKey
    over_par: WholeKey


class RulesKeys(KeyGroup):
    id: Text
    input: InputName
    hints: WholeKey
    gold: MedalKeys | None = None
    silver: MedalKeys | None = None


class Heading(KeyGroup):
    series: SeriesKey
    title: Text
    timezone: Zone
    start: Date
    salt: SaltKey
    language: Language
    results: ResultsKey
    rules: RulesKeys | None = None


class ProfileFile(Heading):
    """A lotgen profile, as cleanly written. The loader also takes other spellings."""

    extends: Source
    every_day: EntryKeys | None = None
    days: Days | None = None
    from_: dict[date, Retuning | None] | None = Field(default=None, alias="from")
    yearly: dict[str, EntryKeys | None] | None = None
    dates: dict[date, EntryKeys | None] | None = None


def validate(tree: Tree) -> ProfileFile:
    """Return the file's checked keys, or raise InputError for its first fault."""
    if not isinstance(tree.raw, dict):
        raise tree.mark(()).error("a profile is a mapping of keys, such as `series: my-series`")
    try:
        return ProfileFile.model_validate(tree.raw)
    except ValidationError as error:
        faults = [(tree.mark(tuple(map(str, each["loc"]))), each) for each in error.errors()]
    mark, fault = min(faults, key=lambda entry: entry[0].line)
    if fault["type"] == "value_error":
        raise mark.error(fault["ctx"]["error"])
    is_unknown = fault["type"] == "extra_forbidden"
    typed = mark.path[-1] if is_unknown else fault["input"]
    if isinstance(typed, str) and re.match(r"\w+:\S", typed):
        raise mark.error("put a space after the colon that ends a key")
    if is_unknown:
        raise mark.error(f"unknown key; {_advice(mark.path, fault['input'])}")
    keys = ", ".join(_keys_under(mark.path)) or "dates"
    raise mark.error(f"expected a mapping with keys such as {keys}")


def _keys_under(path: KeyPath) -> list[str]:
    kind: Any = ProfileFile
    for key in path:
        if hasattr(kind, "model_fields"):
            fields = {field.alias or name: field for name, field in kind.model_fields.items()}
            kind = get_args(fields[key].annotation)[0]
        else:
            kind = get_args(get_args(kind)[1])[0]
    fields = getattr(kind, "model_fields", {})
    return [field.alias or name for name, field in fields.items()]


def _advice(path: KeyPath, value: Raw) -> str:
    if looks_like_date(path[-1]):
        return "a date belongs under dates or from, indented"
    if path[0] == "from" and path[-1] == "days":
        return "leave it out: here the weekdays stand right under the date"
    homes: tuple[tuple[type[KeyGroup], str], ...] = (
        (EntryKeys, "under a weekday, every_day or a date"),
        (Days, "under days, or under a date in from"),
        (Techniques, "under techniques"),
        (Heading, "at the top level"),
    )
    for part, home in homes:
        if path[-1] in part.model_fields:
            return f"it belongs {home}"
    # Inside {…}, what follows a comma in a text is read as a key with no value.
    cut = 'put text that holds a comma in quotes ("); else ' if value is None else ""
    return cut + values.suggestion(path[-1], _keys_under(path[:-1]))


def schema() -> dict[str, Any]:
    return json_schema(ProfileFile)
