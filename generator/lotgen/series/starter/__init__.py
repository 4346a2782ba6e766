"""What a new series starts from: a profile, a GitHub workflow and the next steps."""

import os
import re
from importlib.resources import files as package_files
from pathlib import Path
from string import Template

from lotgen.base import disk
from lotgen.base.dates import today_in
from lotgen.base.text import quoted
from lotgen.errors import InputError
from lotgen.profile.loader import load_profile
from lotgen.profile.values import SERIES

PROFILE, WORKFLOW = "profile.yaml", ".github/workflows/lotgen.yml"
_BASE = "daily"


def series_for(folder: Path) -> str:
    name = "-".join(re.findall("[a-z0-9]+", disk.resolved(folder).name.lower()))
    return name if re.fullmatch(SERIES, name) else "my-shikaku"


def files(series: str, github: bool) -> dict[str, str]:
    """By their path in the new folder."""
    if not re.fullmatch(SERIES, series):
        raise InputError(f"--series {quoted(series)} must be up to 64 of a-z, 0-9 and -")
    zone = load_profile(_BASE).timezone
    profile = Template(_text("profile.yaml")).substitute(
        base=_BASE,
        series=series,
        title=series.replace("-", " ").title().strip(),
        timezone=zone,
        start=today_in(zone),
    )
    return {PROFILE: profile} | ({WORKFLOW: _text("workflow.yml")} if github else {})


def write_missing(folder: Path, texts: dict[str, str]) -> list[str]:
    missing = [name for name in texts if not os.path.lexists(folder / name)]
    for name in missing:
        disk.write(folder / name, texts[name].encode())
    return missing


def next_steps(github: bool, enter: str) -> str:
    """`enter` comes before the first command, to change to the series' folder."""
    return _text("github.txt" if github else "cron.txt").replace("<enter>", enter)


def _text(name: str) -> str:
    return package_files(__name__).joinpath(name).read_text("utf-8")
