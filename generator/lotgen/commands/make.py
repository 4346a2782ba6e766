"""`lotgen`: make days into the archive."""

from collections.abc import Sequence
from datetime import date

from lotgen.base.dates import ranges_text
from lotgen.base.text import counted
from lotgen.commands.options import Setting
from lotgen.commands.output import day_text
from lotgen.editing.rerolls import rerolled
from lotgen.files.day import Day
from lotgen.files.keys import KeyRing
from lotgen.generate.recipe import recipe_of
from lotgen.series.batch import Survey, build_all, check_not_played, survey, write_days
from lotgen.series.repeats import reroll_text
from lotgen.series.run import Request, writing
from lotgen.series.stateless import replace_on_site
from lotgen.series.storage.interface import Storage


def dry_run(setting: Setting, dates: Sequence[date], reroll: int | None, jobs: int) -> None:
    salt, console = setting.preview_salt(), setting.console
    recipes = [recipe_of(setting.profile, day, salt) for day in dates]
    if reroll is not None:
        if pinned := [each.date for each in recipes if each.plan.puzzle]:
            console.warn(
                f"Warning: {ranges_text(pinned)} has a pinned puzzle, which no reroll changes."
            )
        recipes = [rerolled(each, reroll) for each in recipes]
    for _, content in build_all(recipes, jobs, console):
        day = Day.read(content)
        console.say(day_text(day))
        if reroll is not None and not day.made_with.pinned:
            console.say(f"To keep it, {reroll_text(day.date, reroll)}.")
        console.say()
    console.say("A dry run: nothing was written.")


def on_site(
    setting: Setting, dates: Sequence[date], request: Request, site: Storage, force: bool
) -> None:
    replaced = replace_on_site(request, site, dates, None if force else setting.day("today"))
    for day, causes in replaced.items():
        setting.console.say(f"Replaced {day} for its {', '.join(causes)}, on {site.place()}.")
    if not replaced and not setting.console.failures:
        setting.console.say(
            f"{ranges_text(dates)} matches the profile. For another board, give it a reroll."
        )


def make(
    setting: Setting, dates: Sequence[date], request: Request, replace: bool, force: bool
) -> None:
    def look(keys: KeyRing) -> Survey:
        found = survey(request, keys.trusted, dates, replace)
        if replace and not force:
            check_not_played(found.changed, setting.day("today"))
        return found

    with writing(request, look) as (run, found):
        revisions = dict.fromkeys(found.missing, 0)
        if replace:
            revisions |= {day: revision for day, (_, revision) in found.changed.items()}
        written = write_days(run, revisions)
        if len(dates) > 1:
            _summarise(setting, found, written)
        elif written or found.kept or (found.changed and not replace):
            _show(setting, request.archive.read(dates[0], run.trusted), bool(written), replace)
    if replace:
        for day in filter(found.changed.__contains__, written):
            keys = ", ".join(found.changed[day][0])
            setting.console.say(f"Replaced {day} for its {keys}; the old file is in history/.")
    elif found.changed:
        keys = ", ".join(dict.fromkeys(key for own, _ in found.changed.values() for key in own))
        setting.console.say(
            f"The profile has changed since {ranges_text(found.changed)} was made ({keys}). "
            "Stored days are final, unless you remake them with --replace."
        )


def _show(setting: Setting, day: Day, written: bool, replace: bool) -> None:
    path = setting.archive.day_path(day.date)
    setting.console.say(day_text(day))
    if written:
        setting.console.say(
            f"Wrote {path}" + (f" as revision {day.revision}" if day.revision > 1 else "")
        )
    elif replace:
        setting.console.say(
            f"{path} already exists and matches the profile. For another board, give it a reroll."
        )
    else:
        setting.console.say(f"{path} already exists, and is left as it is.")


def _summarise(setting: Setting, found: Survey, written: list[date]) -> None:
    replaced = sum(day in found.changed for day in written)
    counts = {
        "replaced": replaced,
        "already existed": len(found.kept) + len(found.changed) - replaced,
        "failed": setting.console.failures,
    }
    rest = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    setting.console.say(
        f"{counted(len(written) - replaced, 'day')} made{rest}, in {setting.archive.path}"
    )
