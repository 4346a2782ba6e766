"""Writes what a new series starts from: a profile, a GitHub workflow and the next steps."""

import os
import re
import shlex
import sys
from contextlib import suppress
from importlib import metadata
from importlib.resources import files as package_files
from pathlib import Path
from string import Template

import tzlocal

from lotgen.base import disk
from lotgen.base.dates import today_in, zone_named
from lotgen.base.text import quoted, read_named
from lotgen.errors import InputError
from lotgen.files.keyfile import PEM_VARIABLE, default_key
from lotgen.generate.salt import VARIABLE
from lotgen.profile.loader import load_profile
from lotgen.profile.values import SERIES
from lotgen.series.request import DEFAULT_PROFILE, LOCAL_PROFILE

SITE, WORKFLOW = "site", ".github/workflows/lotgen.yml"
CONSTRAINTS = ".github/lotgen-constraints.txt"


def series_for(folder: Path) -> str:
    """Name a new series after its folder."""
    name = "-".join(re.findall("[a-z0-9]+", disk.resolved(folder).name.lower()))
    return name if re.fullmatch(SERIES, name) else "my-shikaku"


def machine_zone() -> str:
    try:
        return zone_named(tzlocal.get_localzone_name() or "UTC")
    except (InputError, LookupError, ValueError) as error:
        raise InputError(
            f"this machine's time zone is unclear ({error}): give --timezone"
        ) from None


def profile_text(series: str, zone: str) -> str:
    if not re.fullmatch(SERIES, series):
        raise InputError(f"--series {quoted(series)} must be up to 64 of a-z, 0-9 and -")
    return Template(_text("profile.yaml")).substitute(
        base=DEFAULT_PROFILE,
        series=series,
        title=series.replace("-", " ").title().strip(),
        timezone=zone,
        start=today_in(zone),
    )


def github_files() -> dict[str, str]:
    """Return the workflow's files by their path. They pin this Python and these libraries."""
    python = "{}.{}".format(*sys.version_info)
    versions: dict[str, str] = {}
    waiting = ["lotgen"]
    for name in waiting:
        with suppress(metadata.PackageNotFoundError):
            found = metadata.distribution(name)
            if found.name not in versions:
                versions[found.name] = found.version
                needed = (each for each in found.requires or () if "extra ==" not in each)
                waiting += (re.split(r"[^\w.-]", each)[0] for each in needed)
    pins = [f"{name}=={versions[name]}\n" for name in sorted(versions) if name != "lotgen"]
    return {WORKFLOW: _text("workflow.yml").replace("<python>", python), CONSTRAINTS: "".join(pins)}


def write_missing(folder: Path, texts: dict[str, str]) -> list[str]:
    missing = [name for name in texts if not os.path.lexists(folder / name)]
    for name in missing:
        disk.write(folder / name, texts[name].encode())
    return missing


def add_git_rules(folder: Path) -> list[str]:
    """Add the lines that git needs to the folder's own files, and return those that gained any."""
    changed = []
    for name in (".gitignore", ".gitattributes"):
        path, rules = folder / name, _text(f"{name[1:]}.txt")
        present = read_named(path, 1).splitlines() if path.exists() else []
        if missing := [line for line in rules.splitlines() if line not in present]:
            disk.write(path, "".join(f"{line}\n" for line in present + missing).encode())
            changed.append(name)
    return changed


def series_in(folder: Path) -> str | None:
    with suppress(InputError):
        return load_profile(folder / LOCAL_PROFILE).series
    return None


def cron_steps(folder: Path, key: Path | None, salt: Path | None) -> str:
    """Say how to go live on this machine. A key or salt of None is in a variable.

    Cron has neither the user's PATH nor their config folder, so its lines give whole paths.
    """
    program = shlex.join([sys.executable, "-m", "lotgen"])
    option = f" --key {_whole(key)}" if key else ""
    variables = [name for name, file in ((PEM_VARIABLE, key), (VARIABLE, salt)) if file is None]
    return Template(_text("cron.txt")).substitute(
        site=folder / SITE,
        enter=f"cd {shlex.quote(str(folder))}",
        key="" if key == default_key() else option,
        note=f"Set {' and '.join(variables)} there too.\n" if variables else "",
        # In a crontab, a bare % ends the command.
        cron_enter=f"cd {_whole(folder)}".replace("%", r"\%"),
        program=program.replace("%", r"\%"),
        cron_key=option.replace("%", r"\%"),
    )


def github_steps(folder: Path, series: str, key: Path | None, salt: Path | None) -> str:
    """Say how to go live on GitHub Pages. A key or salt of None is in a variable."""
    return Template(_text("github.txt")).substitute(
        enter=f"cd {shlex.quote(str(folder))}",
        series=series,
        key=f"< {_whole(key)}" if key else f'--body "${PEM_VARIABLE}"',
        salt=f"< {_whole(salt)}" if salt else f'--body "${VARIABLE}"',
    )


def _whole(path: Path) -> str:
    return shlex.quote(str(path.absolute()))


def _text(name: str) -> str:
    return package_files(__name__).joinpath(name).read_text("utf-8")
