"""`lotgen init`."""

import shlex
from pathlib import Path

import click

from lotgen.errors import InputError
from lotgen.series import starter


@click.command("init")
@click.argument("folder", type=Path, default=Path(), metavar="[DIR]")
@click.option("--series", metavar="NAME", help="Names and seeds the series. Default: from DIR.")
@click.option("--github", is_flag=True, help="Also write a workflow that publishes to Pages.")
def command(folder: Path, series: str | None, github: bool) -> None:
    """Start a series: write DIR/profile.yaml, and print the next steps. It overwrites nothing."""
    files = starter.files(series or starter.series_for(folder), github)
    written = starter.write_missing(folder, files)
    if not written:
        there = " and ".join(str(folder / name) for name in files)
        raise InputError(f"there is already {there}, and init overwrites nothing")
    for name in files:
        path = folder / name
        click.echo(f"Wrote {path}" if name in written else f"Left {path} as it is")
    enter = "" if folder == Path() else f"cd {shlex.quote(str(folder))}\n     "
    click.echo(f"\n{starter.next_steps(github, enter)}", nl=False)
