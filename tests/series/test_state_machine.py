"""A series under any mix of nights, edits, picks, key changes, upgrades, losses and crashes.

Every write to the site is checked as it happens: the last pick is what goes out, a released day
changes only when that is asked for, no secret and no early day goes out, and a revoked key stays
revoked. At the end the faults are mended as the messages advise, and every due day must then go
out. EXAMPLES=500 makes a longer search.
"""

import json
import os
import sys
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from lotgen.base.dates import between
from lotgen.errors import LotgenError
from lotgen.files import envelope, picks, rebuild
from lotgen.files.keyfile import KeySource
from lotgen.files.keys import public_keys, read_key_set
from lotgen.generate.recipe import DayRecipe
from lotgen.generate.search.search import ALGORITHM
from lotgen.profile.loader import load_profile
from lotgen.series import choosing, days, picking, rotation, site
from lotgen.series.archive import Archive
from lotgen.series.intent import intent_of
from lotgen.series.nightly import nightly
from lotgen.series.page import player_files
from lotgen.series.request import Request
from lotgen.series.schedule import Schedule
from lotgen.series.withdrawal import withdraw
from tests.kit import boards
from tests.kit.memory import Crash, Memory, Power

START = date(2099, 1, 5)
SPARES = {"index.json": "lotgen/spare-index.json", "keys.json": "lotgen/spare-keys.json"}
GUEST = f'puzzle: "{boards.WORKED}", author: (name)'
ENTRIES = ["reroll: 1", "reroll: 2", "size: 5", GUEST]
PICKINGS = ["swap", "swap by force", "go back", "approve", "print", "undo", "undo by force"]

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


def with_more(day_seed, more, *parts):
    return day_seed(*parts) + more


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
        self.boards, self.counted_as_out = {}, set()
        self.logs = []
        self.notes, self.archive_backup, self.profiles = {}, None, {}
        # Each date's last pick: its board's id, whether it is printed, and the entry that it had.
        self.picked = {}
        self.patch, self.upgrades = pytest.MonkeyPatch(), 0
        (self.secrets / "editor.salt").write_text("the editor's own")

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
        if content.get("author"):
            assert content["width"] == 3
        if name == "index.json":
            listed = {date.fromisoformat(each["date"]): each["sha256"] for each in content["days"]}
            assert listed.keys() >= self.released.keys()
            assert all(listed[day] == digest for day, digest in self.released.items())
            self.released = listed
        elif name == f"{content.get('date')}.json":
            day, digest = date.fromisoformat(content["date"]), envelope.digest(sealed.content)
            if day not in self.released:
                assert day <= self.today + timedelta(self.lead) or name in self.site.files
                self.check_pick(day, content["id"])
            elif digest != self.released[day]:
                # A lost file may come back with other words, or as the index still lists it after
                # a replacement that was killed.
                is_listed = digest.encode() in self.site.files.get("index.json", b"")
                is_same = content["id"] == self.boards[day]
                is_restored = day in self.spoilt and (is_same or is_listed)
                is_asked = (day, self.is_stateless) in self.allowed
                assert is_restored or is_asked or self.is_refused(day)
                self.allowed.discard((day, self.is_stateless))
                self.released[day] = digest
            self.backup[name], self.boards[day] = data, content["id"]

    def check_pick(self, day, board):
        if day in self.picked and day not in self.spoilt and day not in self.counted_as_out:
            picked, is_printed, entry = self.picked[day]
            if is_printed or entry == self.entries.get(day):
                assert board == picked

    def profile(self, is_trial):
        dates = []
        for day in sorted({*self.entries, *self.notes}):
            keys = filter(None, [self.entries.get(day), self.notes.get(day)])
            dates.append(f"{day}: {{{', '.join(keys)}}}")
        text = f"series: tiny\nevery_day: {{size: 4, max_area: {self.largest}}}\n"
        text += f"dates: {{{', '.join(dates)}}}"
        if (text, is_trial) not in self.profiles:
            own, trial = self.secrets / "profile.yaml", self.secrets / "trial.yaml"
            own.write_text(text)
            trial.write_text("extends: profile.yaml\nyearly: {01-08: {size: 3}, 01-09: {size: 3}}")
            self.profiles[text, is_trial] = load_profile(trial if is_trial else own)
        return self.profiles[text, is_trial]

    def request(self, key=None, is_trial=False, is_laptop=False):
        archive, key, salt = self.archive, key or self.key, self.secrets / "tiny.salt"
        if is_laptop:
            archive, salt = Archive(Memory("laptop", Power())), self.secrets / "editor.salt"
            key = KeySource("none.pem", self.secrets / "none.pem")
        return Request(self.profile(is_trial), archive, key, salt, Log(), self.today)

    def attempt(self, work, mode, crash, key=None, **where):
        """Run a command, which may be refused or die. Tell whether it did all that it should."""
        self.power.left, self.is_stateless, request = crash, mode, self.request(key, **where)
        self.logs.append(request.reporter)
        try:
            work(request)
        except (Crash, LotgenError) as error:
            request.reporter.fail(repr(error))
        self.power.left, self.failures = None, request.reporter.failures
        return not self.failures

    def is_refused(self, day):
        """After an upgrade, revoke rightly refuses a day for which only a revoked key vouches.

        Players cannot get it then, so the archive's own day may take its place.
        """
        refusal = f"{day}.json is not re-signed: it claims an earlier search"
        return any(refusal in each for log in self.logs for each in log.failures)

    def run_night(self, mode, crash, key=None):
        schedule = Schedule(
            self.today, self.lead if mode else self.lead + 2, self.lead, stated=True
        )
        archive = None if mode else self.archive
        return self.attempt(lambda r: nightly(r, schedule, archive, self.site), mode, crash, key)

    @rule(later=st.integers(0, 2), mode=stateless, crash=crashes)
    def night(self, later, mode, crash):
        self.today += timedelta(later)
        known = {*self.site.look(), *self.archive.storage.look()}
        waiting = [day for day in self.coming() if f"{day}.json" not in self.site.look()]
        waiting = [day for day in waiting if day not in (self.archive.releases() or ())]
        if not self.run_night(mode, crash):
            return
        assert set(between(START, self.today + timedelta(1))) <= self.released.keys()
        # A day that nobody picked goes out for the first time as its entry says.
        for day in set(waiting) - self.picked.keys() - self.spoilt:
            out = json.loads(self.site.files[f"{day}.json"])["signed"]
            entry = self.entries.get(day)
            assert out.get("note") == ("Hello" if day in self.notes else None)
            if entry or f"{day}.json" not in known:
                assert out["width"] == {GUEST: 3, "size: 5": 5}.get(entry, 4)

    def coming(self):
        return between(self.today, self.today + timedelta(1))

    @rule(offset=offsets, entry=st.sampled_from(ENTRIES))
    def edit(self, offset, entry):
        self.entries[self.today + timedelta(offset)] = entry

    @rule(offset=offsets, mode=stateless)
    def mend_words(self, offset, mode):
        """Words change no board, even with --replace, so only the entry can allow that."""
        day = max(START, self.today + timedelta(offset))
        self.notes[day] = "note: Hello"
        if day not in self.entries and day not in self.spoilt:
            before = self.boards.get(day) if (day, False) not in self.allowed else None
            self.allowed.add((day, mode))
            self.run_replace(day, mode, None)
            self.night(0, mode, None)
            assert before in (None, self.boards.get(day)) or self.is_refused(day)

    @rule(offset=offsets, crash=crashes, is_trial=st.booleans())
    def make(self, offset, crash, is_trial):
        dates = between(self.today + timedelta(offset + 2), self.today + timedelta(offset + 3))
        self.attempt(lambda r: days.make_days(r, dates), False, crash, is_trial=is_trial)
        # The series' own profile takes its drafts back.
        if is_trial:
            self.attempt(lambda r: days.make_days(r, dates), False, None)

    @rule(
        offset=st.integers(0, 3),
        how=st.sampled_from(PICKINGS),
        is_laptop=st.booleans(),
        is_trial=st.booleans(),
        crash=crashes,
    )
    def pick(self, offset, how, is_laptop, is_trial, crash):
        day, force = self.today + timedelta(offset), how.endswith("by force")
        drawn = []

        def swap(request, action):
            drawn.extend(change.built.day() for change in picking.pick(request, action))

        work = {
            "swap": lambda r: swap(r, partial(choosing.swap, day=day, force=force)),
            "go back": lambda r: swap(r, partial(choosing.go_back, day=day)),
            "approve": lambda r: picking.pick(r, partial(choosing.approve, dates=[day])),
            "print": lambda r: picking.print_days(r, [day], drawn.extend),
            "undo": lambda r: picking.record(
                intent_of(r), partial(choosing.undo, dates=[day], force=force)
            ),
        }[how.removesuffix(" by force")]
        if how == "swap by force" and not is_laptop:
            self.allowed.add((day, False))
        was = self.pick_of(day)
        is_done = self.attempt(work, False, crash, is_trial=is_trial, is_laptop=is_laptop)
        now = self.pick_of(day)
        if was and was.state == "printed" and not force and self.picked.get(day):
            assert now == was or day in (self.archive.releases() or ())
        if is_done and drawn and day not in (self.archive.releases() or ()):
            assert now.id == drawn[0].id
        if now is None:
            self.picked.pop(day, None)
        elif now != was:
            self.picked[day] = now.id, now.state == "printed", self.entries.get(day)
            if day in (self.archive.releases() or ()):
                self.counted_as_out.add(day)

    def pick_of(self, day):
        return picks.read_picks(self.secrets / "tiny.picks.yaml").get(day)

    @rule()
    def back_up_or_restore(self):
        """Days, history and records go back, while the keys stay, as the manual's recipe has it."""
        files = self.archive.storage.files
        if self.archive_backup is None:
            self.archive_backup = dict(files)
        elif self.archive_backup.get("keys.json") == files.get("keys.json"):
            self.counted_as_out |= set(self.archive.releases() or ())
            files.clear()
            files.update(self.archive_backup)

    @rule()
    def upgrade(self):
        """Raise the search's stamp, and let it give other boards, as a new release does."""
        self.upgrades += 1
        stamp, more = ALGORITHM + self.upgrades, bytes(self.upgrades)
        before = self.archive.ids()
        self.attempt(lambda r: days.make_days(r, sorted(before)), False, None)
        before, was_sound = self.archive.ids(), not self.failures
        for name, module in list(sys.modules.items()):
            if name.startswith("lotgen.") and hasattr(module, "ALGORITHM"):
                self.patch.setattr(module, "ALGORITHM", stamp)
        seed = DayRecipe.seed
        self.patch.setattr(DayRecipe, "seed", property(lambda recipe: seed.fget(recipe) + more))
        self.patch.setattr(rebuild, "day_seed", partial(with_more, rebuild.day_seed, more))
        self.attempt(lambda r: days.make_days(r, sorted(before)), False, None)
        assert self.archive.ids() == before or not was_sound

    @rule()
    def retune(self):
        self.largest = 14 - self.largest

    @rule(offset=offsets, mode=stateless, crash=crashes)
    def replace(self, offset, mode, crash):
        day = max(START, self.today + timedelta(offset))
        self.entries[day] = "reroll: 3" if self.entries.get(day) != "reroll: 3" else "reroll: 4"
        self.allowed.add((day, mode))
        self.run_replace(day, mode, crash)
        if self.pick_of(day) is None:
            self.picked.pop(day, None)

    def run_replace(self, day, mode, crash):
        site = self.site if mode else None
        self.attempt(lambda r: days.replace_days(r, [day], True, site), mode, crash)

    @rule(mode=stateless, crash=crashes)
    def release_too_much_and_withdraw(self, mode, crash):
        self.lead = 3
        self.run_night(mode, None)
        self.lead = 1
        self.withdraw(mode, crash)

    def withdraw(self, mode, crash):
        last, archive = self.today + timedelta(1), None if mode else self.archive
        released, index = self.released, self.site.files.get("index.json")
        self.released = {day: each for day, each in released.items() if day <= last}
        self.spoilt = {*self.spoilt, *between(last, last + timedelta(2))}
        self.attempt(lambda r: withdraw(r, archive, self.site, last), mode, crash)
        if self.site.files.get("index.json") == index:
            self.released = released  # It died or was refused before it took anything back.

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
        name=st.sampled_from(["keys.json", "state.json", "signed.txt", "released.txt"]) | offsets,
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
        try:
            if self.released and not sys.exception():
                self.mend_and_catch_up()
        finally:
            self.patch.undo()

    def mend_and_catch_up(self):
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
        keys = read_key_set(self.site.files["keys.json"].decode())
        for day in due:
            trusted = keys.ever if self.is_refused(day) else keys.trusted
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
        settings=settings(max_examples=examples, stateful_step_count=16, phases=[Phase.generate]),
    )
