"""`lotgen pack`."""

from collections import Counter
from pathlib import Path

import click

from lotgen.base import disk
from lotgen.base.text import MEGABYTE, counted
from lotgen.commands import options, saving
from lotgen.errors import InputError
from lotgen.files import envelope
from lotgen.files.pack import (
    is_pack_file,
    make_pack,
)
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.generate.packs import MAX_PACK_PUZZLES, PackRecipe
from lotgen.profile import values
from lotgen.series.run import signers_of

# Not the file's name, so that where a pack is written cannot change what it holds.
DEFAULT_NAME = "pack"


def _words(_context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else values.text(text)
    except InputError as error:
        raise click.BadParameter(f"it {error}", param=option) from None


@click.command("pack")
@click.option("--count", type=int, required=True, metavar="N", help="How many puzzles.")
@options.path_option("-o", "--output", metavar="FILE.json", required=True, help="The pack's file.")
@click.option(
    "--name",
    metavar="NAME",
    callback=_words,
    help=f"Another name gives other puzzles. Default: {DEFAULT_NAME}.",
)
@click.option(
    "--title", metavar="TEXT", callback=_words, help="For players. Default: the profile's."
)
@options.jobs
@options.shared
def command(
    setting: options.Setting,
    count: int,
    output: Path,
    name: str | None,
    title: str | None,
    jobs: int,
) -> None:
    """Make a signed pack of numbered puzzles, for an app's levels or a book.

    They come from the profile's seven weekdays in equal shares, in rising effort. No two are
    alike, and none is a date's.
    """
    if not 1 <= count <= MAX_PACK_PUZZLES:
        raise InputError(
            f"--count must be from 1 to the limit of {MAX_PACK_PUZZLES:,}. For more puzzles, make "
            "several packs, each with a --name of its own"
        )
    _check_output(output)
    recipe = PackRecipe(setting.profile, name or DEFAULT_NAME, count, setting.preview_salt())
    signers = signers_of(setting.request())
    pack = make_pack(recipe, title or setting.profile.title, jobs, setting.console)
    data = envelope.seal(pack.canonical(), signers)
    if len(data) > MAX_PACK_MEGABYTES * MEGABYTE:
        raise InputError(f"the pack is over the limit of {MAX_PACK_MEGABYTES} MB: lower --count")
    disk.write(output, data)
    labels = Counter(each.grade.label for each in pack.puzzles)
    shares = ", ".join(f"{own:,} {label}" for label, own in labels.items())
    setting.console.say(f"Wrote {output}: {counted(count, 'puzzle')} ({shares}).")
    if name is None:
        setting.console.say("A second pack needs a --name, or it will repeat these puzzles.")


def _check_output(path: Path) -> None:
    is_empty = path.is_file() and not path.stat().st_size
    saving.check_output(path, "a pack", is_empty or is_pack_file(path))
    if path.suffix.lower() == ".pdf":
        raise InputError("a pack is JSON. For a book, make FILE.json, then `lotgen print` it")
