"""Checks packs for `verify` and `print`."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.folder import KEYS, day_files, home_of, is_site, names_under, read_file
from lotgen.files.keyfile import read_trusted
from lotgen.files.keys import Trusted, public_keys
from lotgen.files.pack import Pack, check_pack, is_pack_file, rebuild_pack, verify_pack
from lotgen.formats.bounds import MAX_PACK_MEGABYTES


def packs_apart(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Return the packs among these files and folders, and the paths left to check for days."""
    packs: list[Path] = []
    others: list[Path] = []
    for path in paths:
        if not path.is_dir():
            (packs if is_pack_file(path) else others).append(path)
            continue
        days = [path / name for name in day_files(names_under(path))]
        own = list(filter(is_pack_file, sorted(set(path.glob("*.json")).difference(days))))
        packs += own
        if days or is_site(path) or not own:
            others.append(path)
    # `verify *.json` names the keys too.
    return packs, [path for path in others if not (packs and path.name == KEYS)]


def verify(
    setting: options.Setting, path: Path, keys: Path | None, rebuild: bool, jobs: int
) -> None:
    """Check a pack, and report the outcome."""
    console = setting.console
    source, trusted = (str(keys), read_trusted(keys)) if keys else _keys_at_hand(setting, path)
    if not trusted:
        raise InputError(f"there are no keys for {path}: name those to trust with --keys FILE")
    try:
        pack = verify_pack(read_file(path, MAX_PACK_MEGABYTES), trusted, jobs, console)
        is_rebuilt = rebuild and not (pack.is_of_earlier_search or pack.is_of_days)
        if is_rebuilt:
            rebuild_pack(pack, setting.profile, setting.salt, jobs, console)
    except InvalidFileError as error:
        console.fail(f"{path}: {error}")
    else:
        done = "verified and rebuilt" if is_rebuilt else "verified"
        console.say(f"{path}: a pack of {counted(len(pack.puzzles), 'puzzle')} {done}.")
        if rebuild and pack.is_of_days:
            console.say("It holds a series' days, so rebuild those instead.")
        elif rebuild and not is_rebuilt:
            console.say("An earlier release's search made it, so it cannot be rebuilt.")
    if keys is None:
        console.say(f"Trusted {source}. To trust only your own choice, add --keys FILE.")


def proved(setting: options.Setting, path: Path, jobs: int) -> Pack:
    """Read a pack to print. A publisher may have no key, so each puzzle is proved again."""
    if not path.exists():
        raise InputError(f"there is no file {path}. For stored days, give --date and --days")
    if not is_pack_file(path):
        call = setting.call(f"convert {shlex.quote(str(path))} --to pdf -o FILE.pdf")
        raise InputError(f"{path} is not a pack from `lotgen pack`. For one puzzle, use `{call}`")
    _, trusted = _keys_at_hand(setting, path)
    try:
        data = read_file(path, MAX_PACK_MEGABYTES)
        known = trusted.keys() & set((envelope.cut(data) or envelope.parse(data)).kids)
        pack = Pack.read(envelope.unseal(data, trusted) if known else envelope.parse(data).content)
        check_pack(pack, jobs, setting.console)
    except InvalidFileError as error:
        raise InvalidFileError(f"{path}: {error}") from None
    if not known:
        setting.console.say("Its puzzles are proved, but no key at hand can check its signature.")
    return pack


def _keys_at_hand(setting: options.Setting, pack: Path) -> tuple[str, Trusted]:
    """Find keys for a pack, which has no folder of its own, and say where they are from."""
    beside = home_of(pack.parent) / KEYS
    if beside.exists():
        return f"the keys in {beside}", read_trusted(beside)
    if trusted := setting.archive.trusted():
        return f"the keys of {setting.archive.path}", trusted
    return f"the key {setting.key}", public_keys(setting.key.held())
