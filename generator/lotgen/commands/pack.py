"""`lotgen pack` makes and signs a pack of numbered puzzles."""

from collections import Counter
from functools import partial
from pathlib import Path

import click

from lotgen.base import disk
from lotgen.base.text import MEGABYTE, counted
from lotgen.commands import dial, options, saving
from lotgen.errors import InputError
from lotgen.files import envelope
from lotgen.files.pack import is_pack_file, make_pack
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.generate.packs import MAX_PACK_PUZZLES, PackRecipe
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
@click.option("--count", type=int, required=True, metavar="N", help="How many puzzles.")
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
@options.jobs
@options.shared
def command(
    setting: options.Setting,
    count: int,
    output: Path,
    name: str | None,
    title: str | None,
    size: tuple[int, int] | None,
    levels: Span | None,
    skip: tuple[int, ...],
    jobs: int,
) -> None:
    """Make a signed pack of numbered puzzles, for an app's levels or a book.

    They come in equal shares from the profile's seven weekdays, or from the levels given, and are
    sorted by level and then work. No two are alike.
    """
    if not 1 <= count <= MAX_PACK_PUZZLES:
        raise InputError(
            f"--count must be from 1 to the limit of {MAX_PACK_PUZZLES:,}. For more puzzles, make "
            "several packs, each with a --name of its own"
        )
    _check_output(output)
    name = name or title or _name_of(output)
    setting.request().required_salt()
    signers = signers_of(setting.request())  # A first key brings a salt with it.
    recipe = PackRecipe(setting.profile, name, count, setting.preview_salt(), size, levels, skip)
    pack = make_pack(recipe, title or setting.profile.title, jobs, setting.console)
    data = envelope.seal(pack.canonical(), signers)
    if len(data) > MAX_PACK_MEGABYTES * MEGABYTE:
        raise InputError(f"the pack is over the limit of {MAX_PACK_MEGABYTES} MB: lower --count")
    disk.write(output, data)
    labels = Counter(each.grade.label for each in pack.puzzles)
    shares = ", ".join(f"{own:,} {label}" for label, own in labels.items())
    setting.console.say(f"Wrote {output}: {counted(count, 'puzzle')} ({shares}).")


def _name_of(path: Path) -> str:
    try:
        return values.text(path.stem)
    except InputError as error:
        raise InputError(f"the pack needs a --name, as its file's name {error}") from None


def _check_output(path: Path) -> None:
    is_empty = path.is_file() and not path.stat().st_size
    saving.check_output(path, "a pack", is_empty or is_pack_file(path))
    if path.suffix.lower() == ".pdf":
        raise InputError("a pack is JSON. For a book, make FILE.json, then `lotgen print` it")
