"""`lotgen print --slot` sets a newspaper's slot for each day."""

from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from lotgen.base import disk
from lotgen.base.text import counted
from lotgen.commands import picked, saving
from lotgen.commands.inputs import language_of
from lotgen.commands.options import Setting
from lotgen.errors import InputError
from lotgen.files.day import Day
from lotgen.render import slot
from lotgen.render.paper import Size
from lotgen.render.template import Template
from lotgen.series.intent import intent_of
from lotgen.series.states import states

DATE = "{date}"
_ONE_DAY = timedelta(days=1)


class SlotLook(NamedTuple):
    size: Size
    layout: Template
    font: Path | None


def print_slots(
    setting: Setting, dates: Sequence[date], look: SlotLook, output: Path, jobs: int
) -> None:
    """Write the slots. Nothing is picked or written unless every one of them can be set."""
    slot.check_size(look.size)
    files = _files(output, dates)
    for path, own in files.items():
        saving.check_file(path, path.suffix.lower(), map(str, own))
    eve = dates[0] - _ONE_DAY
    unknown = _why_unknown(setting, eve)

    def draw(days: list[Day]) -> dict[Path, bytes]:
        by_date = {day.date: day for day in days}
        return _typeset({day: _slot(setting, by_date, day) for day in dates}, files, look)

    drawn = picked.drawn(setting, dates if unknown else [eve, *dates], draw, jobs)
    for path, data in drawn.items():
        disk.write(path, data)
    if unknown:
        setting.console.say(f"The slot of {dates[0]} has no answer for {eve}, as {unknown}.")
    first, *others = files
    names = f"{first} to {others[-1]}" if others else first
    setting.console.say(f"Wrote {names}: {counted(len(dates), 'slot')}.")


def _files(output: Path, dates: Sequence[date]) -> dict[Path, Sequence[date]]:
    """Return the dates that each file is to hold."""
    form = output.suffix.lower()
    if form not in (".pdf", ".svg", ".png"):
        raise InputError(f"a slot is a .pdf, .svg or .png file, and {output} is none of them")
    if DATE in str(output):
        return {Path(str(output).replace(DATE, str(day))): [day] for day in dates}
    if form != ".pdf" and len(dates) > 1:
        raise InputError(f"a {form} file holds one day: put {DATE} in its name, as in {DATE}{form}")
    return {output: dates}


def _why_unknown(setting: Setting, eve: date) -> str | None:
    """Say why the board that readers had on this date is not known, unless it is or will be."""
    intent = intent_of(setting.request())
    (state,) = states(intent, [eve])
    if state.stage != "draft":
        return None if state.stored or state.pick else "its file is not in the archive"
    start = intent.profile.start
    if start and eve < start:
        return f"the series starts on {start}"
    if eve <= intent.request.today:
        return "that day is neither picked nor released here"
    return None


def _slot(setting: Setting, days: dict[date, Day], on: date) -> slot.Slot:
    day, eve = days[on], days.get(on - _ONE_DAY)
    return slot.Slot(
        day.title,
        day.date,
        day.grade.label,
        day.author,
        day.note,
        day.puzzle(),
        (eve.puzzle(), eve.solution) if eve else None,
        language_of(day.language, setting),
    )


def _typeset(
    slots: dict[date, slot.Slot], files: dict[Path, Sequence[date]], look: SlotLook
) -> dict[Path, bytes]:
    """Set all days as one PDF first, so that a size that would do is one that does for all."""
    from lotgen.render import pdf

    def document(dates: Sequence[date]) -> pdf.Document:
        own = [slots[day] for day in dates]
        return pdf.Document(
            look.layout, slot.slots_data(own, look.size), own[0].language, look.font
        )

    whole = pdf.typeset(document(list(slots)))
    if not pdf.has_pages(whole, len(slots), look.size):
        raise InputError(f"{look.layout.path} must set one page of the slot's size for each day")
    first, *others = files
    if not others and first.suffix.lower() == ".pdf":
        return {first: whole}
    forms = {".pdf": pdf.typeset, ".svg": pdf.svg, ".png": pdf.png}
    return {path: forms[path.suffix.lower()](document(dates)) for path, dates in files.items()}
