"""`lotgen pack` makes and signs a pack of numbered puzzles."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from lotgen.base import disk
from lotgen.base.text import MEGABYTE, counted
from lotgen.commands import dial, options, saving, volumes
from lotgen.errors import InputError
from lotgen.files import envelope
from lotgen.files.pack import Pack, is_pack_file, make_pack, pack_of_days
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.generate.packs import MAX_PACK_PUZZLES, PackRecipe, mark_of
from lotgen.profile import values
from lotgen.profile.limits import Span
from lotgen.series.run import signers_of
from lotgen.solve.level import LABELS

_words = partial(dial.parsed, values.text)


def _levels(text: str) -> Span:
    lowest, highest = values.span(text)
    if lowest not in LABELS or highest not in LABELS:
        raise InputError(f"levels go from {min(LABELS)} to {max(LABELS)}, as in 5 or 3-8")
    return lowest, highest


@click.command("pack")
@click.option("--count", type=int, metavar="N", help="How many puzzles to make.")
@click.option("--date", "first", metavar="DATE", help="Pack the stored days from this one instead.")
@options.days(1)
@options.path_option("-o", "--output", metavar="FILE.json", required=True, help="The pack's file.")
@click.option(
    "--name",
    metavar="NAME",
    callback=_words,
    help="Another name gives other puzzles. Default: --title, else the file's name.",
)
@click.option(
    "--title", metavar="TEXT", callback=_words, help="For players. Default: the profile's."
)
@dial.size
@click.option(
    "--level",
    "levels",
    metavar="N[-M]",
    callback=partial(dial.parsed, _levels),
    help="One level from 1 to 9, or a range such as 3-8. Default: the weekdays' own.",
)
@click.option(
    "--skip", type=int, multiple=True, metavar="N", help="Replace puzzle N. May be repeated."
)
@click.option(
    "--exclude",
    "excluded",
    type=Path,
    multiple=True,
    metavar="PACK.json",
    help="Leave out that pack's boards. May be repeated.",
)
@click.option("--replace", is_flag=True, help="Overwrite a pack even if puzzles of it are lost.")
@options.jobs
@options.shared
def command(
    setting: options.Setting,
    count: int | None,
    first: str | None,
    days: int,
    output: Path,
    name: str | None,
    title: str | None,
    size: tuple[int, int] | None,
    levels: Span | None,
    skip: tuple[int, ...],
    excluded: tuple[Path, ...],
    replace: bool,
    jobs: int,
) -> None:
    """Make a signed pack of numbered puzzles, for an app's levels or a book.

    They come in equal shares from the profile's seven weekdays, or from the levels given, and are
    sorted by level and then work. No two are alike.
    """
    if first and (count is not None or size or levels or skip):
        raise click.UsageError(
            "--date packs stored days, with no --count, --size, --level or --skip"
        )
    if not first and (count is None or options.is_given("days")):
        raise click.UsageError("give either --count N, or --date and --days for stored days")
    _check_count(days if count is None else count, "--days" if first else "--count")
    _check_output(output, excluded)
    earlier = [volumes.read(path) for path in excluded]
    marks = frozenset(mark_of(each.puzzle()) for pack in earlier for each in pack.puzzles)
    name = name or _default_name(setting, title, output, earlier)
    title = title or setting.profile.title
    if first:
        chosen = volumes.stored_days(setting, setting.dates(first, days), marks)
        signers = signers_of(setting.request())
        pack = pack_of_days(chosen, name, title, setting.profile.language, jobs, setting.console)
    else:
        assert count
        setting.request().required_salt()
        signers = signers_of(setting.request())  # A first key brings a salt with it.
        salt = setting.preview_salt()
        recipe = PackRecipe(setting.profile, name, count, salt, size, levels, skip, marks)
        pack = make_pack(recipe, title, jobs, setting.console)
    if not replace:
        volumes.check_nothing_lost(output, pack, skip)
    _write(setting, output, pack, envelope.seal(pack.canonical(), signers))


def _write(setting: options.Setting, output: Path, pack: Pack, data: bytes) -> None:
    if len(data) > MAX_PACK_MEGABYTES * MEGABYTE:
        raise InputError(f"the pack is over the limit of {MAX_PACK_MEGABYTES} MB: lower --count")
    disk.write(output, data)
    labels = Counter(each.grade.label for each in pack.puzzles)
    shares = ", ".join(f"{own:,} {label}" for label, own in labels.items())
    setting.console.say(f"Wrote {output}: {counted(len(pack.puzzles), 'puzzle')} ({shares}).")


def _check_count(count: int, option: str) -> None:
    if not 1 <= count <= MAX_PACK_PUZZLES:
        raise InputError(
            f"{option} must be from 1 to the limit of {MAX_PACK_PUZZLES:,}. For more puzzles, make "
            "several packs, each with a --name of its own"
        )


def _default_name(
    setting: options.Setting, title: str | None, output: Path, earlier: Sequence[Pack]
) -> str:
    """Name a pack by its title, or by its file if it has no title or an earlier volume's."""
    if not title or title in (pack.name for pack in earlier):
        return _name_of(output)
    volumes.check_title_is_free(output, setting.profile.series, title)
    return title


def _name_of(path: Path) -> str:
    try:
        return values.text(path.stem)
    except InputError as error:
        raise InputError(f"the pack needs a --name, as its file's name {error}") from None


def _check_output(path: Path, excluded: Sequence[Path]) -> None:
    is_empty = path.is_file() and not path.stat().st_size
    saving.check_output(path, "a pack", is_empty or is_pack_file(path), excluded)
    if path.suffix.lower() == ".pdf":
        raise InputError("a pack is JSON. For a book, make FILE.json, then `lotgen print` it")
