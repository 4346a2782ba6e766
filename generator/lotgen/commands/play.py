"""`lotgen play` serves the editor's desk, and the player for days and packs that are not out."""

import os
import secrets
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import click

from lotgen.commands import options
from lotgen.errors import InputError, InvalidFileError, LotgenError
from lotgen.files.pack import Pack, read_unverified
from lotgen.profile.loader import load_profile
from lotgen.series.intent import intent_of
from lotgen.series.looking import look
from lotgen.series.orders import Built
from lotgen.series.states import states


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
    """Play stored or picked days, future ones too, or a pack, in a browser on this machine.

    The desk, at /desk/, shows a month of boards to review, swap and approve.
    """
    # The imports are late, as no other command needs a web server loaded.
    from lotgen.editing.desk.actions import Desk
    from lotgen.editing.preview import PACK, Preview
    from lotgen.editing.server import HOST, server

    if pack_file and first:
        raise click.UsageError("--date chooses a stored day, so it does not go with --pack")
    pack = _read_pack(pack_file) if pack_file else None
    request = setting.request(jobs=os.cpu_count() or 1)
    # The desk must show the boards that it would pick, and no pick is made without a salt.
    if request.profile.salt == "optional" and not pack:
        request.make_first_salt()
    preview = Preview(request, partial(load_profile, setting.profile_name), setting.call, pack)
    paths = [f"?pack={PACK}&"] if pack else _paths(setting, first, preview.built)
    desk, token = Desk(preview, setting.call), secrets.token_hex(16)
    with server(preview, desk, token, port) as serving:
        root = f"http://{HOST}:{serving.server_port}"
        click.echo("\n".join(f"{root}/{path}token={token}" for path in paths))
        setting.console.aside("Open an address in a browser. Ctrl-C stops.")
        try:
            serving.serve_forever()
        finally:
            desk.stop()


def _read_pack(path: Path) -> Pack:
    """Read a pack without checking its signature, as an editor may have none of its keys."""
    try:
        return read_unverified(path)
    except InvalidFileError as error:
        raise InputError(f"{path} is not a pack that can be played: {error}") from None


def _paths(setting: options.Setting, first: str | None, built: dict[date, Built]) -> list[str]:
    """Return the paths of the day to play, if there is one, and of the desk, up to the token.

    If that day is not stored as it should be, it is made into `built`.
    """
    archive, wanted = setting.archive, setting.day(first or "today")
    setting.request().check_archive()
    desk = f"desk/?month={wanted:%Y-%m}&" if first else "desk/?"
    intent = intent_of(setting.request())
    playable = sorted({*archive.dates(), *intent.picks.lines})
    if first is None:
        wanted = min(playable, key=lambda day: abs(day - wanted), default=wanted)
    if wanted not in playable:
        return [desk]
    # If the day cannot be made, both pages give the reason.
    with suppress(LotgenError):
        (sight,) = look(intent, list(states(intent, [wanted])))
        if sight.built:
            built[wanted] = sight.built
    return [f"?date={wanted}&", desk]
