"""Real processes that are killed, crowded, or short of room and rights."""

import ctypes
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.kit.command import COMMAND, ROOT, contents, dates_in, process, start, write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
    pytest.mark.usefixtures("whole_player"),
]

# For each of the three commands. KILLS=67 gives 201 in all.
KILLS = int(os.environ.get("KILLS", "2"))
WHERE = "--out world/archive --key world/keys/key.pem"
NIGHT = f"nightly --site world/site --today 2099-01-05 --lead 12 {WHERE}"
ARCHIVE, LEDGER = Path("world/archive"), "archive/signed.txt"


def until(condition, *arguments):
    for _ in range(60_000):
        if condition(*arguments):
            return
        time.sleep(0.001)
    pytest.fail("it never happened")


def all_gone(group):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, own = stat.read_text().rpartition(")")[2].split()[:3]
            if int(own) == group and state != "Z":
                return False
    return True


def prepared(lotgen, case):
    lotgen(f"keys new {WHERE}")
    if case == "nightly":
        return NIGHT
    lotgen(NIGHT)
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    replace = f"--date 2099-01-05 --days 15 --replace --profile p.yaml {WHERE}"
    if case == "replace":
        return replace
    lotgen(replace)
    old = lotgen(f"keys show {WHERE}").json()["keys"][0]["kid"]
    lotgen(f"keys rotate {WHERE}")
    return f"keys revoke {old} {WHERE}"


def stored(files):
    """Parsing each JSON file also shows that it is whole."""
    documents = [json.loads(data) for name, data in files.items() if name.endswith(".json")]
    return {json.dumps(each["signed"]) for each in documents if "date" in each.get("signed", ())}


@pytest.mark.parametrize("case", ["nightly", "replace", "revoke"])
def test_a_kill_at_any_moment_loses_nothing(lotgen, case):
    line = prepared(lotgen, case)
    before = stored(contents("world"))
    shutil.copytree("world", "start")
    began = time.monotonic()
    lotgen(f"{line} --jobs 2")
    length, expected = time.monotonic() - began, contents("world")
    moments, kills = random.Random(case), 0
    while kills < KILLS:
        shutil.rmtree("world")
        shutil.copytree("start", "world")
        running = start(f"{line} --jobs {1 + kills % 2}", start_new_session=True)
        # Most of a run is start-up, so most kills wait until it is writing.
        if moments.random() < 0.75:
            until(has_written, running, moments.randint(1, 15))
            time.sleep(moments.random() ** 3 * length / 10)
        else:
            time.sleep(moments.random() * length)
        running.kill()
        running.communicate()
        kills += running.returncode == -signal.SIGKILL
        until(all_gone, running.pid)
        assert before <= stored(contents("world")) <= before | stored(expected)
        lotgen(line)
        # The ledger may lack what a killed run wrote. Such a day is vouched for by rebuilding it.
        assert contents("world") | {LEDGER: b""} == expected | {LEDGER: b""}


def has_written(running, days):
    copied = Path("start").stat().st_ctime
    fresh = sum(path.stat().st_mtime > copied for path in ARCHIVE.glob("2*.json"))
    return fresh >= days or running.poll() is not None


def test_four_runs_at_once_take_turns(lotgen, monkeypatch):
    monkeypatch.delenv("LOTGEN_SALT")
    runs = [start(NIGHT) for _ in range(4)]
    errors = "".join(run.communicate()[1] for run in runs)
    assert [run.returncode for run in runs] == [0] * 4
    assert (errors.count("\n"), errors.count("Made a new s")) == (2, 2)
    crowded = contents("world")
    for folder in ("world/archive", "world/site"):
        shutil.rmtree(folder)
    lotgen(NIGHT)
    assert contents("world") == crowded


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("number", "send"), [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)]
)
def test_ctrl_c_and_sigterm_stop_cleanly(lotgen, jobs, number, send):
    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    running = start(
        f"{NIGHT} --ahead 5000 --jobs {jobs}", start_new_session=True, preexec_fn=as_from_a_terminal
    )
    until(lambda: len(dates_in(ARCHIVE)) > 3)
    send(running.pid, number)
    error = running.communicate()[1]
    assert running.returncode == 128 + number
    assert error.splitlines()[1:] == ["Interrupted. Whatever was written is whole."]
    until(all_gone, running.pid)
    assert not list(ARCHIVE.glob("*tmp"))
    lotgen(f"verify {WHERE}")


def test_a_write_that_does_not_fit_leaves_no_part_behind(lotgen):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-07: {size: 20}}")
    line = f"{NIGHT} --profile p.yaml"
    error = process(line, code=1, preexec_fn=little_room, env={"PYTHONDONTWRITEBYTECODE": "1"}).err
    assert "cannot write world/archive/2099-01-07" in error
    assert not list(ARCHIVE.glob("*tmp"))
    lotgen(f"verify {WHERE}")
    lotgen(line)


@pytest.mark.parametrize("folder", ["world", "world/archive", "world/site"])
def test_a_read_only_folder_is_named(folder):
    def without_roots_override():
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions)

    Path("world/keys").mkdir(parents=True)
    Path(folder).mkdir(exist_ok=True)
    Path(folder).chmod(0o555)
    error = process(NIGHT, code=2, preexec_fn=without_roots_override).err
    assert f"cannot write {folder}" in error
    assert "Permission denied" in error


def test_an_empty_environment_in_another_folder(lotgen, tmp_path, monkeypatch):
    monkeypatch.delenv("LOTGEN_SALT")
    lotgen(NIGHT)
    line = f"{NIGHT} --profile {os.environ['LOTGEN_PROFILE']}"
    line = line.replace("world/keys", f"{tmp_path}/world/keys").replace(
        " world/", f" {tmp_path}/other/"
    )
    done = subprocess.run(
        [*COMMAND, *line.split()], env={}, cwd=ROOT.anchor, capture_output=True, check=True
    )
    assert done.stdout == done.stderr == b""
    assert contents("other/site") == contents("world/site")
