"""The operator's guide where running its page is not enough: in cron's world, and after a loss."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.kit.command import contents, trusted, write
from tests.kit.guide import examples, must
from tests.kit.site import days_of

pytestmark = pytest.mark.slow
ARCHIVE = Path("our-paper/output/our-paper")


@pytest.fixture
def steps(lotgen, monkeypatch):
    """Start a series as the guide does, but with small boards. Gives what init prints."""
    for name in ("LOTGEN_PROFILE", "LOTGEN_SALT"):
        monkeypatch.delenv(name)
    printed = lotgen("init our-paper").out
    profile = Path("our-paper/profile.yaml")
    profile.write_text(
        profile.read_text().replace("extends: daily", "every_day: {size: 5, max_area: 6}")
    )
    return printed


def test_the_printed_steps_go_live_and_cron_is_silent(steps):
    first, *cron = re.findall(r"(?m)^  (.*)", steps)
    must(first)
    bare = {name: os.environ[name] for name in ("HOME", "PYTHONPATH") if name in os.environ}
    assert len(cron) == 2
    for line in cron:
        command = ["sh", "-c", line.split(maxsplit=5)[5]]
        done = subprocess.run(command, env=bare, cwd="/", capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.usefixtures("steps")
def test_an_old_backup_undoes_no_rotation_and_keeps_an_approval(lotgen, monkeypatch):
    back_up, restore = examples("operating.md", "Backup and restore")
    archive, key = ARCHIVE.resolve(), Path.home() / ".config/lotgen/key.pem"
    monkeypatch.chdir("our-paper")
    lotgen("nightly --site site")
    lotgen("swap 2099-01-05")
    Path("words").mkdir()
    write("words/own.po", "kept")
    must(back_up)
    lotgen("keys rotate")
    lotgen("keys revoke", trusted(archive)[0])
    lotgen("nightly --site site")
    before = key.read_bytes(), trusted(archive), days_of(contents(archive))
    for folder in ("output", "words"):
        shutil.rmtree(folder)
    Path("our-paper.picks.yaml").unlink()
    key.with_name("our-paper.salt").unlink()
    must(restore)
    assert Path("words/own.po").read_text() == "kept"
    assert (key.read_bytes(), trusted("site"), days_of(contents(archive))) == before
    assert lotgen("status --json --site site --strict").json()["approved"] == ["2099-01-05"]
