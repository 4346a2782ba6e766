"""`lotgen verify`."""

from pathlib import Path

import click

from lotgen.base.text import counted
from lotgen.commands import options, pack_checks
from lotgen.errors import InputError
from lotgen.generate.salt import salt_from_environment
from lotgen.series.audit import audit, targets
from lotgen.series.storage.address import is_url


@click.command("verify")
@click.argument("paths", nargs=-1, type=Path, metavar="[PATH]...")
@options.path_option("--keys", metavar="FILE", help="Trust only the public keys in this JWK Set.")
@click.option("--rebuild", is_flag=True, help="Also remake each puzzle, and compare the clues.")
@options.jobs
@options.shared
def command(
    setting: options.Setting, paths: tuple[Path, ...], keys: Path | None, rebuild: bool, jobs: int
) -> None:
    """Check day files, packs, an archive (the default) or a site.

    For each day: the signature, the name against the signed date, the schema, that it has one
    solution, the grade and the hints.
    """
    console = setting.console
    if any(is_url(str(path)) for path in paths):
        raise InputError("verify reads this machine's files. For a bucket, use `status --site`")
    packs, others = pack_checks.packs_apart(paths or [setting.archive.path])
    found = targets(others, keys)
    for path in packs:
        pack_checks.verify(setting, path, keys, rebuild, jobs)
    for target in found:
        passed = audit(target, salt_from_environment() if rebuild else None, jobs, console)
        done = "verified and rebuilt" if rebuild else "verified"
        console.say(
            f"{target.folder}: {passed:,} of {counted(len(target.files), 'day file')} {done}."
        )
        if keys is None:
            console.say(
                f"Trusted the folder's own keys, {target.keys}. To trust only yours, add "
                "--keys FILE."
            )
