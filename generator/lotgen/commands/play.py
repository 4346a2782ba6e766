"""`lotgen play` serves the player on this machine, for days and packs that are not out yet."""

from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import click

from lotgen.commands import options
from lotgen.commands.inputs import stored_day
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.folder import read_file
from lotgen.files.pack import Pack
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.profile.loader import load_profile
from lotgen.series.guards import check_series


@click.command("play")
@click.option(
    "--date", "first", metavar="D", help="The day to open. Default: today, or the nearest stored."
)
@click.option("--pack", "pack_file", type=Path, metavar="FILE.json", help="Open this pack instead.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@options.shared
def command(setting: options.Setting, first: str | None, pack_file: Path | None, port: int) -> None:
    """Play stored days, future ones too, or a pack, in a browser on this machine."""
    # The import is late, as no other command needs a web server loaded.
    from lotgen.series.preview import HOST, PACK, Preview, server

    if pack_file and first:
        raise click.UsageError("--date chooses a stored day, so it does not go with --pack")
    pack = _read_pack(pack_file) if pack_file else None
    query = f"pack={PACK}" if pack else f"date={_day_to_open(setting, first)}"
    profile = partial(load_profile, setting.profile_name)
    with server(Preview(setting.archive, profile, setting.call, pack), port) as serving:
        click.echo(f"http://{HOST}:{serving.server_port}/?{query}")
        setting.console.aside("Open that in a browser. Ctrl-C stops.")
        serving.serve_forever()


def _read_pack(path: Path) -> Pack:
    """Read a pack without checking its signature, as an editor may have none of its keys."""
    try:
        return Pack.read(envelope.parse(read_file(path, MAX_PACK_MEGABYTES)).content)
    except InvalidFileError as error:
        raise InputError(f"{path} is not a pack that can be played: {error}") from None


def _day_to_open(setting: options.Setting, first: str | None) -> date:
    archive, wanted = setting.archive, setting.day(first or "today")
    if first is None:
        wanted = min(archive.dates(), key=lambda day: abs(day - wanted), default=wanted)
    with suppress(InvalidFileError):  # The page shows a damaged day as damaged.
        check_series(archive, stored_day(setting, wanted).series, setting.profile)
    return wanted
