"""A series under any mix of nights, edits, key changes, losses and crashes.

Every write to the site is checked as it happens: a released day changes only after --replace, no
secret and no early day goes out, and a revoked key stays revoked. At the end the faults are mended
as the messages advise, and every due day must then go out. EXAMPLES=500 makes a longer search.
"""

import json
import os
import sys
import tempfile
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from lotgen.base.dates import between
from lotgen.errors import LotgenError
from lotgen.files import envelope
from lotgen.files.changes import changes
from lotgen.files.day import Day
from lotgen.files.keyfile import KeySource
from lotgen.files.keys import public_keys, read_key_set
from lotgen.generate.recipe import recipe_of
from lotgen.profile.loader import load_profile
from lotgen.series import days, review, rotation, site
from lotgen.series.nightly import nightly
from lotgen.series.page import player_files
from lotgen.series.run import Request
from lotgen.series.schedule import Schedule
from lotgen.series.store import Archive
from lotgen.series.withdrawal import withdraw
from tests.kit import boards
from tests.kit.memory import Crash, Memory, Power

START = date(2099, 1, 5)
SPARES = {"index.json": "lotgen/spare-index.json", "keys.json": "lotgen/spare-keys.json"}
ENTRIES = ["reroll: 1", "reroll: 2", "note: Hello", f'puzzle: "{boards.WORKED}"']
EDITS = [review.swap, review.approve, days.make_days]

stateless = st.booleans()
# How many writes get through before the process dies.
crashes = st.none() | st.integers(0, 9)
offsets = st.integers(-1, 3)
# A file of the site, or the day that is so many after today.
spoilable = st.sampled_from(["keys.json", 0, "index.json", 1, -1, *SPARES.values()])


class Log:
    def __init__(self):
        self.failures = []
        self.fail = self.failures.append
        self.warn = self.aside = self.watch = lambda *_: None

    def track(self, items, total):
        return iter(items)


@cache
def profile_of(text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "p.yaml").write_text(text)
        return load_profile(Path(folder, "p.yaml"))


class Publisher(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.secrets = Path(tempfile.mkdtemp(dir="."))
        self.key = KeySource("key.pem", self.secrets / "key.pem")
        self.power = Power()
        self.archive = Archive(Memory("archive", self.power))
        self.site = Memory("site", self.power, self.watch)
        self.today, self.lead, self.entries, self.largest = START, 1, {}, 6
        # What players were given, and the changes that --replace has allowed.
        self.released, self.allowed, self.is_stateless = {}, set(), False
        self.revoked, self.old_keys, self.backup = set(), [], {}
        # The dates whose files were lost, damaged or withdrawn.
        self.spoilt = set()

    @initialize(mode=stateless, has_revoked=st.booleans())
    def begin(self, mode, has_revoked):
        rotation.new_key(self.key)
        self.night(0, mode, None)
        self.archive.storage.files.setdefault("keys.json", self.site.files["keys.json"])
        if has_revoked:
            self.revoke(mode, None)
        self.night(0, mode, None)

    def watch(self, name, data):
        # A night goes on after any Exception, which could hide a broken promise.
        try:
            self.check_write(name, data)
        except AssertionError as error:
            raise pytest.fail.Exception(f"writing {name} breaks a promise") from error

    def check_write(self, name, data):
        assert b"PRIVATE" not in data
        assert (self.secrets / "tiny.salt").read_bytes().strip() not in data
        if name == "keys.json":
            keys = read_key_set(data.decode())
            assert self.revoked <= keys.revoked.keys()
            self.revoked = set(keys.revoked)
        if (sealed := envelope.cut(data)) is None:
            return
        assert self.revoked.isdisjoint(sealed.kids)
        content = json.loads(sealed.content)
        if name == "index.json":
            listed = {date.fromisoformat(each["date"]): each["sha256"] for each in content["days"]}
            assert listed.keys() >= self.released.keys()
            assert all(listed[day] == digest for day, digest in self.released.items())
            self.released = listed
        elif name == f"{content.get('date')}.json":
            day, digest = date.fromisoformat(content["date"]), envelope.digest(sealed.content)
            if day not in self.released:
                assert day <= self.today + timedelta(self.lead) or name in self.site.files
            elif digest != self.released[day]:
                assert (day, self.is_stateless) in self.allowed
                self.allowed.remove((day, self.is_stateless))
                self.released[day] = digest
            self.backup[name] = data

    def request(self, key=None):
        dates = ", ".join(f"{day}: {{{entry}}}" for day, entry in self.entries.items())
        text = f"series: tiny\nevery_day: {{size: 4, max_area: {self.largest}}}\ndates: {{{dates}}}"
        salt = self.secrets / "tiny.salt"
        return Request(profile_of(text), self.archive, key or self.key, salt, Log(), self.today)

    def attempt(self, work, mode, crash, key=None):
        """Run a command, which may be refused or die. Tell whether it did all that it should."""
        self.power.left, self.is_stateless, request = crash, mode, self.request(key)
        try:
            work(request)
        except (Crash, LotgenError) as error:
            request.reporter.fail(repr(error))
        self.power.left, self.failures = None, request.reporter.failures
        return not self.failures

    def run_night(self, mode, crash, key=None):
        schedule = Schedule(
            self.today, self.lead if mode else self.lead + 2, self.lead, stated=True
        )
        archive = None if mode else self.archive
        return self.attempt(lambda r: nightly(r, schedule, archive, self.site), mode, crash, key)

    @rule(later=st.integers(0, 2), mode=stateless, crash=crashes)
    def night(self, later, mode, crash):
        self.today += timedelta(later)
        state, known = self.archive.readable_state(), self.site.look()
        if not self.run_night(mode, crash):
            return
        # A day that goes out for the first time is as its entry says, unless it was approved.
        for day in between(self.today, self.today + timedelta(1)):
            is_new = f"{day}.json" not in known and day not in self.seen_before(state)
            if is_new and (mode or day not in state.approved):
                stored = Day.read(envelope.cut(self.site.files[f"{day}.json"]).content)
                request = self.request()
                assert changes(stored, recipe_of(request.profile, day, request.salt())) == []

    def seen_before(self, state):
        return {*between(START, state.released or START), *self.spoilt}

    @rule(offset=offsets, entry=st.sampled_from(ENTRIES))
    def edit(self, offset, entry):
        self.entries[self.today + timedelta(offset)] = entry

    @rule()
    def retune(self):
        self.largest = 14 - self.largest

    @rule(offset=offsets, mode=stateless, crash=crashes)
    def replace(self, offset, mode, crash):
        day = max(START, self.today + timedelta(offset))
        self.entries[day] = "reroll: 3" if self.entries.get(day) != "reroll: 3" else "reroll: 4"
        self.allowed.add((day, mode))
        if mode:
            self.attempt(lambda r: days.replace_on_site(r, self.site, [day], True), mode, crash)
        else:
            self.attempt(lambda r: days.replace_days(r, [day], True), mode, crash)

    @rule(offset=offsets, work=st.sampled_from(EDITS), crash=crashes)
    def look_over(self, offset, work, crash):
        day = self.today + timedelta(offset)
        dates = day if work is review.swap else [day]
        self.attempt(lambda request: work(request, dates), False, crash)

    @rule(mode=stateless, crash=crashes)
    def release_too_much_and_withdraw(self, mode, crash):
        self.lead = 3
        self.run_night(mode, None)
        self.lead = 1
        self.withdraw(mode, crash)

    def withdraw(self, mode, crash):
        last, archive = self.today + timedelta(1), None if mode else self.archive
        self.released = {day: each for day, each in self.released.items() if day <= last}
        self.spoilt = {*self.spoilt, *between(last, last + timedelta(2))}
        return self.attempt(lambda r: withdraw(r, archive, self.site, last), mode, crash)

    @rule(mode=stateless, crash=crashes)
    def rotate(self, mode, crash):
        self.old_keys.append(self.key.file.read_bytes())
        self.attempt(lambda r: rotation.rotate(r, self.site if mode else None), mode, crash)

    @rule(mode=stateless, crash=crashes)
    def revoke(self, mode, crash):
        if len(self.key.held()) == 1:
            self.rotate(mode, None)
        self.old_keys.append(self.key.file.read_bytes())
        oldest = next(iter(public_keys(self.key.held())))
        self.attempt(lambda r: rotation.revoke(r, oldest, self.site if mode else None), mode, crash)

    @rule(mode=stateless, pick=st.integers(0, 9))
    def night_with_an_old_key_file(self, mode, pick):
        if self.old_keys:
            pem = self.old_keys[pick % len(self.old_keys)]
            self.run_night(mode, None, KeySource("old.pem", read=lambda: pem))

    @rule(names=st.lists(spoilable, min_size=1, max_size=3), gone=st.booleans(), mode=stateless)
    def night_after_a_loss_on_the_site(self, names, gone, mode):
        for name in names:
            self.spoil(name, True, gone)
        self.retune()
        self.night(0, mode, None)

    @rule(
        name=st.sampled_from(["keys.json", "state.json", "signed.txt"]) | offsets,
        gone=st.booleans(),
    )
    def night_after_a_loss_in_the_archive(self, name, gone):
        self.spoil(name, False, gone)
        self.night(0, False, None)

    def spoil(self, name, on_site, gone):
        files = self.site.files if on_site else self.archive.storage.files
        if isinstance(name, int):
            day = self.today + timedelta(name)
            name, self.spoilt = f"{day}.json", {*self.spoilt, day}
        twin = (SPARES | {spare: own for own, spare in SPARES.items()}).get(name)
        # With a file and its spare both gone, nothing is left to say what was promised.
        if name not in files or (twin and on_site and files.get(twin) != files[name]):
            return
        if not on_site and name in ("keys.json", "state.json"):
            self.backup[name] = files[name] if files[name] != b"{" else self.backup[name]
        files[name] = b"{"
        if gone:
            del files[name]

    def teardown(self):
        if not self.released or sys.exception():
            return
        files = self.archive.storage.files
        for name, data in list(files.items()):
            if data == b"{":
                del files[name]
        if "keys.json" in self.backup:
            files.setdefault("keys.json", self.backup["keys.json"])
        for name, data in self.backup.items():
            if name[0] == "2" and self.site.files.get(name, b"{") == b"{":
                if date.fromisoformat(name[:10]) in self.released:
                    self.site.files[name] = data
                else:
                    self.site.files.pop(name, None)
        self.today += timedelta(3)
        self.run_night(False, None)
        due = between(START, self.today + timedelta(1))
        assert list(self.released) == due, self.failures
        trusted = read_key_set(self.site.files["keys.json"].decode()).trusted
        for day in due:
            content = envelope.unseal(self.site.files[f"{day}.json"], trusted)
            assert envelope.digest(content) == self.released[day]


def test_no_mix_of_work_and_faults_breaks_a_promise(monkeypatch):
    # The player's many files would take most of the time, and most of the crashes.
    page = {"index.html": player_files(load_profile())["index.html"]}
    monkeypatch.setattr(site, "player_files", lambda _: page)
    monkeypatch.delenv("LOTGEN_SALT")
    examples = int(os.environ.get("EXAMPLES", "60"))
    run_state_machine_as_test(
        Publisher,
        settings=settings(max_examples=examples, stateful_step_count=12, phases=[Phase.generate]),
    )
