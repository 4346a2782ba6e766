"""Makes days into the archive. A stored day is final, unless it is replaced on purpose."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from lotgen.base import disk
from lotgen.base.dates import ranges_text, weekday_of
from lotgen.base.reporter import Reporter
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.base.text import MEGABYTE
from lotgen.base.workers import watched
from lotgen.errors import AuditError, DayError, InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.changes import changes
from lotgen.files.day import Day, day_of
from lotgen.files.keys import Trusted
from lotgen.generate.pipeline import make
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.search.outcome import Watch, unwatched
from lotgen.series.folder import check_own
from lotgen.series.repeats import Boards
from lotgen.series.run import Request, Run


class Built(NamedTuple):
    # None if the day cannot be made; the note then says why.
    content: bytes | None
    note: str | None


@dataclass(frozen=True)
class Survey:
    """What a run finds among the dates it was asked for."""

    missing: list[date] = field(default_factory=list)
    kept: list[date] = field(default_factory=list)
    # What changed, and the stored revision.
    changed: dict[date, tuple[list[str], int]] = field(default_factory=dict)


def survey(request: Request, trusted: Trusted, dates: Sequence[date], replacing: bool) -> Survey:
    """Damaged days are reported, and are in none of the lists."""
    archive, found = request.archive, Survey()
    stored = set(archive.dates())
    for day in dates:
        if day not in stored:
            found.missing.append(day)
            continue
        try:
            old = check_own(archive.read(day, trusted), request.profile.series)
        except InvalidFileError as error:
            request.reporter.fail(archive.damage(day, error))
            continue
        if keys := outdated(request, old, replacing):
            found.changed[day] = keys, old.revision
        else:
            found.kept.append(day)
    return found


def outdated(request: Request, old: Day, replacing: bool) -> list[str]:
    """What has changed since a day was made. A new salt counts only for a replacement."""
    keys = changes(old, recipe_of(request.profile, old.date, request.salt))
    if replacing and not old.made_with.pinned and old.made_with.salt != request.salt.id:
        keys.append("salt")
    return keys


def by_cause(changed: Mapping[date, list[str]]) -> dict[str, list[date]]:
    causes: dict[str, list[date]] = {}
    for day, keys in changed.items():
        causes.setdefault(", ".join(keys), []).append(day)
    return causes


def check_not_played(changed: Iterable[date], today: date) -> None:
    if played := [day for day in changed if day <= today]:
        raise InputError(
            f"players may already have {ranges_text(played)}, being today or past. "
            "To replace it all the same, add --force"
        )


def write_days(run: Run, revisions: dict[date, int]) -> list[date]:
    """Make each date, over its stored revision (0 for none). Gives the dates that were written."""
    request = run.request
    archive = request.archive
    # A number that history/ holds is never used again, even if its day was deleted.
    used = dict(archive.old_revisions())
    recipes = [
        recipe_of(request.profile, day, request.salt, max(old, used.get(day, 0)) + 1)
        for day, old in sorted(revisions.items())
    ]
    written, boards = [], Boards(archive.ids() if recipes else {})
    for day, content in build_all(recipes, request.jobs, request.reporter):
        try:
            if revisions[day]:
                archive.keep_old(day, revisions[day])
        except DayError as error:
            request.reporter.fail(f"{day} is not replaced: {error}")
            continue
        disk.write(archive.day_path(day), envelope.seal(content, run.signers))
        written.append(day)
        if repeat := boards.add(Day.read(content)):
            request.reporter.warn(f"{repeat}, and remake it with --replace or nightly --refresh.")
    return written


def build_all(
    recipes: Sequence[DayRecipe],
    jobs: int,
    reporter: Reporter,
    is_rehearsal: bool = False,
) -> Iterator[tuple[date, bytes]]:
    """The content of each day that can be made. The others are failures.

    A rehearsal of days ahead runs night after night, so it only warns, and only of what will fail.
    """
    results = watched(build, recipes, jobs, reporter)
    for (content, note), recipe in zip(results, recipes, strict=True):
        day = recipe.date
        name = f"{day} ({weekday_of(day).title()})"
        if content is None:
            failure = f"{name} cannot be made: {note}"
            if is_rehearsal:
                reporter.warn(f"Warning: {failure}")
            else:
                reporter.fail(failure)
            continue
        if note and not is_rehearsal:
            label = recipe.plan.label
            check = f". Check that its label, {label}, fits" if label else ""
            reporter.warn(f"Warning: the pinned puzzle of {name} is {note}{check}")
        yield day, content


def build(recipe: DayRecipe, watch: Watch = unwatched) -> Built:
    try:
        made = make(recipe.plan, recipe.seed, watch)
    except DayError as error:
        return Built(None, str(error))
    except AuditError as error:
        raise AuditError(f"{recipe.date}: {error}. The run is stopped") from None
    content = day_of(recipe, made).canonical()
    if len(content) > (MAX_JSON_MEGABYTES - 1) * MEGABYTE:
        return Built(None, f"its file would come too near the limit of {MAX_JSON_MEGABYTES} MB")
    return Built(content, made.warning)
