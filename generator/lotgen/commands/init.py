"""`lotgen init` starts a series: its profile, its key, its salt and its cron lines."""

import os
from functools import partial
from pathlib import Path

import click

from lotgen.base.dates import zone_named
from lotgen.commands import dial, options
from lotgen.errors import InputError
from lotgen.files.keyfile import KeySource, key_source
from lotgen.generate.salt import VARIABLE, create_salt, salt_file
from lotgen.series import rotation, starter
from lotgen.series.request import LOCAL_PROFILE


@click.command("init")
@click.argument("folder", type=Path, default=Path(), metavar="[DIR]")
@click.option("--series", metavar="NAME", help="Names and seeds the series. Default: from DIR.")
@click.option(
    "--timezone",
    metavar="ZONE",
    callback=partial(dial.parsed, zone_named),
    help="Where a day begins at midnight, such as Europe/Paris. Default: this machine's.",
)
@click.option("--github", is_flag=True, help="Also write a workflow that publishes to Pages.")
@options.key_file
def command(
    folder: Path, series: str | None, timezone: str | None, github: bool, key: Path | None
) -> None:
    """Start a series: write DIR/profile.yaml, make its key and salt, and print the cron lines.

    It overwrites nothing.
    """
    name, source = series or starter.series_for(folder), key_source(key)
    zone = timezone or starter.machine_zone()
    files = {LOCAL_PROFILE: starter.profile_text(name, zone)}
    if github:
        files |= starter.github_files()
    source.check_place(folder if github and key else folder / starter.SITE)
    written = starter.write_missing(folder, files)
    if not written:
        there = " and ".join(str(folder / each) for each in files)
        raise InputError(f"there is already {there}, and init overwrites nothing")
    for each in files:
        click.echo(
            f"Wrote {folder / each}" if each in written else f"Left {folder / each} as it is"
        )
    for each in starter.add_git_rules(folder):
        click.echo(f"Wrote git's rules into {folder / each}")
    if LOCAL_PROFILE in written:
        whose = "" if timezone else ", this machine's zone. For another, change it in the profile"
        click.echo(f"A day begins at midnight in {zone}{whose}")
        _make_secrets(source, name)
    else:
        name = starter.series_in(folder) or name
    salt = None if os.environ.get(VARIABLE, "").strip() else salt_file(source.file, name)
    if github:
        steps = starter.github_steps(folder, name, source.file, salt)
    else:
        steps = starter.cron_steps(folder, source.file, salt)
    click.echo(f"\n{steps}", nl=False)


def _make_secrets(key: KeySource, series: str) -> None:
    file = salt_file(key.file, series)
    if file is None:
        return
    if key.held():
        click.echo(f"Using the signing key {key}")
    else:
        rotation.new_key(key)
        click.echo(f"Made the signing key {key}")
    if os.environ.get(VARIABLE, "").strip():
        click.echo(f"Using the salt in {VARIABLE}")
    else:
        click.echo(f"{'Made' if create_salt(file) else 'Using'} the salt {file}")
