"""`lotgen keys` makes, shows, rotates and revokes signing keys."""

import shlex
from pathlib import Path

import click

from lotgen.base import disk
from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.folder import read_file
from lotgen.files.keys import Trusted, key_set, public_keys
from lotgen.files.pack import verify_pack
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.series import rotation
from lotgen.series.run import open_run
from lotgen.series.site import Site
from lotgen.series.storage.interface import Storage, retrying

_site = options.site("Act on this site, which has no archive (nightly --stateless).")


@click.group("keys")
def command() -> None:
    """Make, show, rotate and revoke signing keys."""


@command.command()
@options.shared
def new(setting: options.Setting) -> None:
    """Make a key. An existing one is never overwritten."""
    setting.key.check_place(setting.archive.path)
    trusted = setting.archive.trusted()
    signer = rotation.new_key(setting.key)
    setting.console.say(f"Made the key {signer.public.kid} in {setting.key}. Back it up.")
    setting.request().make_first_salt()
    if trusted:
        setting.console.warn(
            f"Warning: {setting.archive.path} has other keys, and will not take this one "
            "unless you run `lotgen keys rotate --lost`."
        )


@command.command()
@_site
@options.shared
def show(setting: options.Setting, site: Storage | None) -> None:
    """Print the series' public keys as a JWK Set, for a front end to trust.

    They are the archive's, unless there is none yet or only --key is given.
    """
    key, held = setting.key, public_keys(setting.key.held())
    place, trusted = _series_keys(setting, site)
    asks_for_key = options.is_given("key") and not (options.is_given("out") or site)
    shown = held if held and (asks_for_key or not trusted) else trusted
    if not shown:
        raise InputError(f"there is no key {key}: make one with `lotgen keys new`")
    if not held:
        setting.console.warn(f"Warning: there is no key {key}; these are {place}'s.")
    elif trusted and held.keys() != trusted.keys():
        setting.console.warn(
            f"Warning: the key {key} holds {', '.join(held)}, but {place} trusts "
            f"{', '.join(trusted)}. These are {'the key' if shown is held else place}'s."
        )
    click.echo(key_set(shown), nl=False)


def _series_keys(setting: options.Setting, site: Storage | None) -> tuple[str, Trusted]:
    if site is None:
        return "the archive", setting.archive.trusted()
    if trusted := retrying(lambda: Site(site)).keys.trusted:
        return "the site", trusted
    raise InputError(f"there are no keys at {site.place()}: check --site")


@command.command()
@click.option(
    "--lost", is_flag=True, help="The series' private key is gone: add a new one without it."
)
@_site
@options.shared
def rotate(setting: options.Setting, lost: bool, site: Storage | None) -> None:
    """Add a key. New files are signed by both until one is revoked."""
    request = setting.request()
    keys = rotation.rotate_lost(request, site) if lost else rotation.rotate(request, site)
    *older, kid = keys.trusted
    setting.console.say(f"Added the key {kid} to {setting.key}. Back the file up again.")
    if site:
        setting.console.say("Give the whole file to the nightly job, in place of its key.")
    for old in older if site or setting.archive.trusted() else ():
        where = f" --site {shlex.quote(site.place())}" if site else ""
        call = setting.call(f"keys revoke {old}{where}")
        setting.console.say(f"Once front ends trust it, run: {call}")


# A kid may begin with "-", so no short option may be known here.
@command.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("kid")
@_site
@options.jobs
@options.shared
def revoke(setting: options.Setting, kid: str, site: Storage | None, jobs: int) -> None:
    """Re-sign a key's files with the other key, and stop trusting it."""
    signed = rotation.revoke(setting.request(jobs), kid, site)
    then = (
        "The nightly job's key must now hold the other one."
        if site
        else "Run nightly now: the revocation is safe from a restore once the site has it."
    )
    setting.console.say(f"Revoked {kid} and re-signed {counted(signed, 'file')}. {then}")


@command.command()
@click.argument("packs", nargs=-1, required=True, type=Path, metavar="PACK.json...")
@_site
@options.jobs
@options.shared
def sign(
    setting: options.Setting, packs: tuple[Path, ...], site: Storage | None, jobs: int
) -> None:
    """Sign packs again with the present keys, after a rotation. Their puzzles stay as they are.

    Each must pass verify under a key that the series has had, even a revoked one. So name only
    your own copies.
    """
    setting.key.signers()
    run = open_run(setting.request(), None if site else setting.archive, site)
    for path in packs:
        try:
            data = read_file(path, MAX_PACK_MEGABYTES)
            verify_pack(data, run.keys.ever, jobs, setting.console)
        except InvalidFileError as error:
            setting.console.fail(f"{path} is not signed again: {error}")
            continue
        disk.write(path, envelope.seal(envelope.unseal(data, run.keys.ever), run.signers))
        setting.console.say(f"Signed {path} again.")
