"""`lotgen play`."""

from contextlib import suppress
from functools import partial

import click

from lotgen.commands import options
from lotgen.commands.inputs import stored_day
from lotgen.errors import InvalidFileError
from lotgen.profile.loader import load_profile
from lotgen.series.guards import check_series


@click.command("play")
@click.option(
    "--date", "first", metavar="D", help="The day to open. Default: today, or the nearest stored."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@options.shared
def command(setting: options.Setting, first: str | None, port: int) -> None:
    """Play stored days, future ones too, in a browser on this machine."""
    from lotgen.series.preview import (  # No other command needs a web server loaded.
        HOST,
        Preview,
        server,
    )

    archive, wanted = setting.archive, setting.day(first or "today")
    if first is None:
        wanted = min(archive.dates(), key=lambda day: abs(day - wanted), default=wanted)
    with suppress(InvalidFileError):  # The page shows a damaged day as damaged.
        check_series(archive, stored_day(setting, wanted).series, setting.profile)
    preview = Preview(archive, partial(load_profile, setting.profile_name), setting.call)
    with server(preview, port) as serving:
        click.echo(f"http://{HOST}:{serving.server_port}/?date={wanted}")
        setting.console.aside("Open that in a browser. Ctrl-C stops.")
        serving.serve_forever()
