"""The operator's guide where running its page is not enough: in cron's world, and after a loss."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.kit.command import contents, trusted, write
from tests.kit.guide import examples, must
from tests.kit.site import PINNED, days_of


def follow(heading):
    must("\n".join(["set -a; . ~/lotgen/env", *examples("operating.md", heading)]))


def test_cron_is_silent_and_an_old_backup_undoes_no_rotation():
    home = Path.home()
    home.mkdir()
    quick = f"cp {write('pinned.yaml', PINNED)} ~/lotgen/profile.yaml; lotgen keys new"
    must(examples("operating.md", "Setting up")[0].replace("lotgen keys new", quick))
    follow("Backup")
    follow("Keys")
    archive, key = home / "lotgen/archive", home / "lotgen/key.pem"
    before = key.read_bytes(), trusted(archive), days_of(contents(archive))
    shutil.rmtree(archive)
    follow("Restore")
    assert (key.read_bytes(), trusted(home / "www")) == before[:2]
    assert before[2].items() <= contents(archive).items()

    (home / "lotgen/venv").symlink_to(Path(sys.executable).parents[1])
    bare = {name: os.environ[name] for name in ("HOME", "PYTHONPATH") if name in os.environ}
    for line in examples("operating.md", "Cron", "crontab")[0].splitlines():
        done = subprocess.run(
            ["sh", "-c", line.split(maxsplit=5)[5]], env=bare, capture_output=True
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
