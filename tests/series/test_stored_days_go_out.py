"""A stored day goes out, whatever else fails."""

import errno
import os
import shutil
import signal
from pathlib import Path

import pytest

from lotgen.base import disk
from lotgen.errors import AuditError
from lotgen.series import orders, release
from tests.kit.command import ARCHIVE, contents, dates_in, start, write
from tests.kit.site import SITE, days_of, january, listed, night

NEXT = night("2099-01-06")


@pytest.fixture(autouse=True)
def _stored(_quick, lotgen):
    lotgen(night())


def test_with_a_full_archive_disk(lotgen, monkeypatch):
    def full_in_the_archive(path, *rest):
        if Path(path).is_relative_to(ARCHIVE):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(path, *rest)

    real = os.open
    monkeypatch.setattr(disk.os, "open", full_in_the_archive)
    assert lotgen(NEXT, code=1).err.count("No space left") == 1
    assert (listed(), dates_in(ARCHIVE)) == (january(5, 7), january(5, 8))


@pytest.mark.parametrize(("today", "last"), [("2099-01-06", 7), ("2099-01-11", 9)])
def test_with_an_audit_error_on_a_later_day(lotgen, monkeypatch, today, last):
    def undecided_on_the_tenth(plan, seed, watch):
        if b"2099-01-10" in seed:
            raise AuditError("CP-SAT is undecided")
        return real(plan, seed, watch)

    real = orders.make
    monkeypatch.setattr(orders, "make", undecided_on_the_tenth)
    assert "2099-01-10: CP-SAT is undecided" in lotgen(night(today, "--ahead 7"), code=1).err
    assert listed() == january(5, last)


@pytest.mark.slow
def test_before_a_search_that_takes_long_and_whose_worker_is_killed():
    slow = "{size: 50, chain: 900, max_twos_percent: null}"
    write("p.yaml", f"extends: ../quick.yaml\nfrom: {{2099-01-09: {{every_day: {slow}}}}}")
    running = start(night("2099-01-06", "--ahead 4 --jobs 2 --profile p.yaml"))
    children, workers = Path(f"/proc/{running.pid}/task/{running.pid}/children"), []
    while not workers:
        pids = children.read_text().split()
        workers = [
            pid for pid in pids if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
        ]
        assert running.poll() is None
    assert listed() == january(5, 7)
    os.kill(int(workers[0]), signal.SIGKILL)
    assert "a worker process was killed" in running.communicate()[1]
    assert running.returncode == 1


def test_when_a_worker_dies_while_the_days_are_verified(lotgen, monkeypatch):
    def dying(*arguments):
        results = real(*arguments)
        yield next(results)
        raise release.WorkerError("a worker process was killed")

    real = release.in_order
    monkeypatch.setattr(release, "in_order", dying)
    lotgen(night("2099-01-07"), code=1)
    assert listed() == january(5, 8)


def lose_the_salt(monkeypatch):
    monkeypatch.delenv("LOTGEN_SALT")


def spoil_the_state(_):
    write(ARCHIVE / "state.json", "{")


def spoil_the_lock(_):
    (ARCHIVE / ".lock").unlink()
    (ARCHIVE / ".lock").mkdir()


def spoil_the_profile(monkeypatch):
    monkeypatch.setenv(
        "LOTGEN_PROFILE", write("p.yaml", "extends: ../quick.yaml\ndays: {mondy: {}")
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lose_the_salt, "LOTGEN_SALT is not set"),
        (spoil_the_state, "state.json is damaged"),
        (spoil_the_lock, "cannot write"),
        (spoil_the_profile, "p.yaml:2"),
    ],
)
def test_when_nothing_can_be_made(lotgen, monkeypatch, spoil, cause):
    spoil(monkeypatch)
    before = days_of(contents(ARCHIVE))
    error = lotgen(NEXT, code=2).err
    assert (cause in error, error.count("Error")) == (True, 1)
    assert (listed(), days_of(contents(ARCHIVE))) == (january(5, 7), before)
    assert "3 of 3" in lotgen("verify site").out


def test_when_the_player_cannot_be_written(lotgen):
    shutil.rmtree(SITE / "lotgen")
    write(SITE / "lotgen", "in the way")
    assert "in the way" in lotgen(NEXT, code=1).err
    assert listed() == january(5, 7)


@pytest.mark.parametrize(
    ("folder", "day"),
    [
        (ARCHIVE, "2099-01-08"),
        (ARCHIVE, "2099-03-01"),
        (ARCHIVE, "2098-01-01"),
        (SITE, "2099-03-01"),
    ],
)
def test_past_a_stray_file_of_another_series(lotgen, monkeypatch, folder, day):
    with monkeypatch.context() as patch:
        patch.setenv("LOTGEN_SALT", "mustard")
        lotgen(f"--date {day} --profile rectangle-division")
    stray = shutil.copy(f"output/rectangle-division/{day}.json", folder)
    for line in (NEXT, "status --site site --today 2099-01-06"):
        (error,) = (each for each in lotgen(line, code=1).err.splitlines() if stray in each)
        assert "belongs to the series rectangle-division" in error
    assert listed() == january(5, 7)
    assert "2099-01-09" in dates_in(ARCHIVE)
    wrong = f"--profile rectangle-division --out {ARCHIVE}"
    assert "holds the series lot-lines" in lotgen(wrong, code=2).err
