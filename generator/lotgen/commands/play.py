"""`lotgen play` serves the editor's desk, and the player for days and packs that are not out."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from lotgen.commands import options
from lotgen.commands.inputs import stored_day
from lotgen.errors import InputError, InvalidFileError, LotgenError
from lotgen.files import envelope
from lotgen.files.folder import read_file
from lotgen.files.pack import Pack
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.profile.loader import load_profile
from lotgen.series.guards import check_archive_series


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
    """Play stored days, future ones too, or a pack, in a browser on this machine.

    The desk, at /desk/, shows a month of boards to review, swap and approve.
    """
    # The imports are late, as no other command needs a web server loaded.
    from lotgen.editing.desk.actions import Desk
    from lotgen.editing.server import HOST, server
    from lotgen.series.preview import PACK, Preview

    if pack_file and first:
        raise click.UsageError("--date chooses a stored day, so it does not go with --pack")
    pack = _read_pack(pack_file) if pack_file else None
    paths = [f"?pack={PACK}"] if pack else _paths(setting, first)
    profile = partial(load_profile, setting.profile_name)
    preview = Preview(setting.archive, profile, setting.call, pack)
    with server(preview, Desk(setting.request(), preview, setting.call), port) as serving:
        click.echo("\n".join(f"http://{HOST}:{serving.server_port}/{path}" for path in paths))
        setting.console.aside("Open an address in a browser. Ctrl-C stops.")
        serving.serve_forever()


def _read_pack(path: Path) -> Pack:
    """Read a pack without checking its signature, as an editor may have none of its keys."""
    try:
        return Pack.read(envelope.parse(read_file(path, MAX_PACK_MEGABYTES)).content)
    except InvalidFileError as error:
        raise InputError(f"{path} is not a pack that can be played: {error}") from None


def _paths(setting: options.Setting, first: str | None) -> list[str]:
    """Return the path of the day to play, if one is stored, and that of the desk."""
    archive, profile, wanted = setting.archive, setting.profile, setting.day(first or "today")
    holds = archive.series(archive.trusted(), profile.series)
    check_archive_series(str(archive), holds, profile.series)
    desk = f"desk/?month={wanted:%Y-%m}" if first else "desk/"
    if first is None:
        wanted = min(archive.dates(), key=lambda day: abs(day - wanted), default=wanted)
    if wanted not in archive.dates():
        return [desk]
    # This remakes a draft whose entry has changed. If that fails, both pages give the reason.
    with suppress(LotgenError):
        stored_day(setting, wanted)
    return [f"?date={wanted}", desk]
