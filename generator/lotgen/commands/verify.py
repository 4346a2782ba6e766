"""`lotgen verify` checks day files, packs, an archive or a site."""

from functools import partial
from pathlib import Path

import click

from lotgen.base.dates import ranges_text
from lotgen.base.text import counted
from lotgen.commands import options, pack_checks
from lotgen.errors import InputError
from lotgen.files.audit import audit, targets
from lotgen.generate.salt import Salt, find_salt, salt_file
from lotgen.series.storage.address import is_remote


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

    For each day it checks the signature, the name against the signed date, the schema, that there
    is one solution, the grade and the hints.
    """
    console = setting.console
    if any(is_remote(str(path)) and not path.exists() for path in paths):
        raise InputError("verify reads this machine's files. For a bucket, use `status --site`")
    packs, others = pack_checks.packs_apart(paths or [setting.archive.path])
    found = targets(others, keys)
    for path in packs:
        pack_checks.verify(setting, path, keys, rebuild, jobs)
    salts = partial(_salt_of, setting.key.file) if rebuild else None
    for target in found:
        passed, earlier = audit(target, salts, jobs, console)
        done = "verified and rebuilt" if rebuild and not earlier else "verified"
        files = counted(len(target.files), "day file")
        console.say(f"{target.folder}: {passed:,} of {files} {done}.")
        if rebuild and earlier:
            console.say(
                f"An earlier release's search made {ranges_text(earlier)}, so those days pass "
                "every check but cannot be rebuilt. Any others were rebuilt."
            )
        if keys is None:
            console.say(
                f"Trusted the folder's own keys, {target.keys}. To trust only yours, add "
                "--keys FILE."
            )


def _salt_of(key: Path | None, series: str) -> Salt:
    return find_salt(salt_file(key, series))
