"""Publishing to a real MinIO."""

import hashlib
import json
import os
import signal
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
import rfc8785

from lotgen.files import envelope
from lotgen.files.keyfile import default_key, read_signers
from lotgen.series.page import is_immutable
from tests.kit import bucket as kit
from tests.kit import outside
from tests.kit.command import ARCHIVE, ROOT, contents, dates_in, sign, signed, start, trusted, write
from tests.kit.guide import examples, must
from tests.kit.site import PINNED, QUICK, SITE, days_of, january, night

pytestmark = pytest.mark.slow
MODES = pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])
# Past one page of a listing and one batch of reads. SITE_DAYS=3653 gives ten years.
PAGE, SITE_DAYS = 200, int(os.environ.get("SITE_DAYS", "260"))


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    if not find_spec("boto3"):
        outside.missing("the s3 extra")
    from botocore import session

    with kit.minio(tmp_path_factory.mktemp("minio")) as port, pytest.MonkeyPatch.context() as patch:
        # Or each command in this process parses botocore's description of S3 again.
        patch.setattr(session, "create_loader", cache(session.create_loader))
        yield port


class Bucket:
    """Seen directly, while lotgen goes through the proxy."""

    def __init__(self, port):
        import boto3

        self.client = boto3.Session().client("s3", endpoint_url=f"http://{kit.HOST}:{port}")
        self.name, self.proxy = uuid.uuid4().hex, kit.Proxy(port)
        self.site = f"s3://{self.name}/puzzles"
        self.client.create_bucket(Bucket=self.name)

    def night(self, today="2099-01-05", more=""):
        return night(today, f"{more} --site {self.site}")

    def get(self, name):
        return self.client.get_object(Bucket=self.name, Key=f"puzzles/{name}")

    def put(self, name, data):
        self.client.put_object(Bucket=self.name, Key=f"puzzles/{name}", Body=data)

    def names(self):
        found = self.client.list_objects_v2(Bucket=self.name, Prefix="puzzles/")
        return [each["Key"].removeprefix("puzzles/") for each in found.get("Contents", ())]

    def contents(self):
        return {name: self.get(name)["Body"].read() for name in self.names()}

    def listed(self):
        """Each entry must have its file."""
        days = json.load(self.get("index.json")["Body"])["signed"]["days"]
        for entry in days:
            day = json.load(self.get(f"{entry['date']}.json")["Body"])["signed"]
            assert hashlib.sha256(rfc8785.dumps(day)).hexdigest() == entry["sha256"]
        return [entry["date"] for entry in days]


@pytest.fixture
def bucket(port, monkeypatch, lotgen):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in kit.settings(port).items():
        monkeypatch.setenv(name, value)
    bucket = Bucket(port)
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://{kit.HOST}:{bucket.proxy.server_port}")
    lotgen("keys new")
    with bucket.proxy:
        yield bucket
        bucket.proxy.shutdown()


@MODES
@pytest.mark.usefixtures("whole_player")
def test_a_bucket_gets_what_a_folder_gets_with_the_right_headers(lotgen, bucket, mode):
    bucket.put("theme.css", b"theirs")
    assert lotgen(bucket.night(more=mode)) == (0, "", "")
    lotgen(night(more=mode))
    assert bucket.contents() == contents(SITE) | {"theme.css": b"theirs"}
    types = {"json": "application/json", "js": "text/javascript", "css": "text/css"}
    for name in set(bucket.names()) - {"theme.css"}:
        served = bucket.get(name)
        assert served["ContentType"].startswith(types.get(name.rpartition(".")[2], ""))
        lasting = "public, max-age=31536000, immutable"
        assert served["CacheControl"] == (lasting if is_immutable(name) else "no-cache")
    assert bucket.get("index.html")["ContentType"] == "text/html; charset=utf-8"
    name, headers = bucket.proxy.writes()[-1]
    assert (name, headers["If-None-Match"]) == ("index.json", "*")

    bucket.proxy.requests.clear()
    tag = bucket.get("index.json")["ETag"]
    lotgen(bucket.night("2099-01-06", mode))
    (day, _), _spare, (index, headers) = bucket.proxy.writes()
    assert (day, index, headers["If-Match"]) == ("2099-01-07.json", "index.json", tag)


def test_the_docs_script_publishes_a_new_series(lotgen, bucket):
    write("profile.yaml", QUICK)
    bucket.client.create_bucket(Bucket="our-bucket")
    assert "Released: 2 days" in must(*examples("hosting.md", "A bucket"), LOTGEN_SALT="pepper")


def test_a_quiet_night_on_a_long_site_takes_a_handful_of_requests(lotgen, bucket, monkeypatch):
    from botocore import handlers

    short_pages = (
        "before-parameter-build.s3.ListObjectsV2",
        lambda params, **_: params.update(MaxKeys=PAGE),
    )
    monkeypatch.setattr(handlers, "BUILTIN_HANDLERS", [*handlers.BUILTIN_HANDLERS, short_pages])
    monkeypatch.setenv("LOTGEN_PROFILE", write("p.yaml", PINNED))
    lotgen(bucket.night(more="--stateless"))
    index, day = (
        json.load(bucket.get(name)["Body"])["signed"] for name in ("index.json", "2099-01-05.json")
    )
    files, signers = {}, read_signers(default_key())
    for back in range(1, SITE_DAYS - 1):
        when = str(date(2099, 1, 5) - timedelta(back))
        content = envelope.canonical(day | {"date": when})
        files[f"{when}.json"] = envelope.seal(content, signers)
        index["days"].insert(
            0, index["days"][0] | {"date": when, "sha256": envelope.digest(content)}
        )
    files["index.json"] = envelope.seal(envelope.canonical(index), signers)
    with ThreadPoolExecutor(4) as senders:
        list(senders.map(bucket.put, files, files.values()))
    assert lotgen(bucket.night(more="--stateless")).err == ""

    def requests(line):
        bucket.proxy.requests.clear()
        assert lotgen(line) == (0, "", "")
        return len(bucket.proxy.requests), len(bucket.proxy.writes())

    pages = SITE_DAYS // PAGE + 1
    assert requests(bucket.night(more="--stateless")) == (pages + 4, 0)
    assert requests(bucket.night("2099-01-06", "--stateless")) == (pages + 6, 3)
    assert len(json.load(bucket.get("index.json")["Body"])["signed"]["days"]) == SITE_DAYS + 1

    ARCHIVE.mkdir(parents=True)
    del files["index.json"]
    for name in ("keys.json", *(f"{each}.json" for each in january(5, 7))):
        files[name] = bucket.get(name)["Body"].read()
    for name, data in files.items():
        (ARCHIVE / name).write_bytes(data)
    lotgen(bucket.night("2099-01-06"))
    assert requests(bucket.night("2099-01-06")) == (pages + 3, 0)


@MODES
def test_a_file_spoilt_in_the_bucket_is_noticed_and_mended(lotgen, bucket, mode):
    lotgen(bucket.night(more=mode))
    status, whole = f"status --today 2099-01-05 --strict --site {bucket.site}", bucket.contents()
    lotgen(status)
    bucket.put("2099-01-05.json", whole["2099-01-05.json"].replace(b"Lot Lines", b"Lot Limes"))
    bucket.client.delete_object(Bucket=bucket.name, Key="puzzles/2099-01-06.json")
    assert "players cannot get 2099-01-05" in lotgen(status, code=1).err
    assert lotgen(bucket.night(more=mode)).err.count("is written again") == 2
    assert bucket.contents() == whole


@pytest.mark.parametrize(
    ("mode", "name", "action"),
    [
        ("", "2099-01-08.json", "lose"),
        ("--stateless", "2099-01-08.json", "lose"),
        ("--stateless", "index.json", "drop"),
    ],
)
def test_a_kill_leaves_players_a_whole_site(lotgen, bucket, mode, name, action):
    def kill(method, asked):
        if (method, asked) == ("PUT", name):
            running.kill()
            return action
        return None

    lotgen(bucket.night(more=mode))
    bucket.proxy.meddle = kill
    running = start(bucket.night("2099-01-07", mode))
    running.communicate()
    assert (running.returncode, bucket.listed()) == (-signal.SIGKILL, january(5, 6))
    bucket.proxy.meddle = lambda *_: None
    reached = days_of(bucket.contents())
    # What reached the bucket may have been fetched, so even a new profile does not change it.
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    lotgen(bucket.night("2099-01-07", f"{mode} --profile p.yaml"))
    assert (bucket.listed(), days_of(bucket.contents())) == (january(5, 8), reached)


@pytest.mark.parametrize(("mode", "action"), [("", 503), ("--stateless", "drop")])
def test_an_outage_midway_is_named_and_the_next_run_heals_it(
    lotgen, bucket, monkeypatch, mode, action
):
    lotgen(bucket.night(more=mode))
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    bucket.proxy.requests.clear()
    bucket.proxy.meddle = lambda *_: action if len(bucket.proxy.writes()) > 1 else None
    error = lotgen(bucket.night("2099-01-07", mode), code=1).err
    assert error.startswith(f"Error: cannot write {bucket.site}/2099-01-08.json")
    assert bucket.listed() == january(5, 6)
    assert dates_in(ARCHIVE) == ([] if mode else january(5, 10))
    bucket.proxy.meddle = lambda *_: None
    assert lotgen(bucket.night("2099-01-07", mode)).err == ""
    assert bucket.listed() == january(5, 8)


def test_a_passing_fault_is_retried_even_if_only_the_answer_was_lost(lotgen, bucket):
    faults = {
        ("GET", bucket.name): 503,
        ("PUT", "keys.json"): "drop",
        ("PUT", "index.json"): "lose",
    }
    bucket.proxy.meddle = lambda *request: faults.pop(request, None)
    assert lotgen(bucket.night(more="--stateless")) == (0, "", "")
    assert (faults, bucket.listed()) == ({}, january(5, 6))


def test_two_runs_at_once_with_two_profiles_agree_on_each_day(lotgen, bucket):
    lotgen(bucket.night(more="--stateless"))
    both = threading.Barrier(2)

    def together(*request):
        if request == ("PUT", "2099-01-07.json"):
            both.wait()

    bucket.proxy.meddle = together
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    runs = [
        start(bucket.night("2099-01-08", f"--stateless --ahead 0 --profile {profile}"))
        for profile in ("../quick.yaml", "p.yaml")
    ]
    assert [(*run.communicate(), run.returncode) for run in runs] == [("", "", 0)] * 2
    assert bucket.listed() == january(5, 9)


def test_a_slow_run_does_not_put_an_older_index_back(lotgen, bucket):
    def overtaken(*request):
        if request == ("PUT", "index.json"):
            bucket.proxy.meddle = lambda *_: None
            start(bucket.night("2099-01-07", "--stateless")).communicate()

    lotgen(bucket.night(more="--stateless"))
    bucket.proxy.meddle = overtaken
    lotgen(bucket.night("2099-01-06", "--stateless"))
    assert bucket.listed() == january(5, 8)


def test_withdrawing_replacing_and_changing_keys(lotgen, bucket):
    site = f"--site {bucket.site}/"
    lotgen(bucket.night(more="--stateless --lead 3"))
    lotgen(f"withdraw --after 2099-01-06 {site}")
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-06: {reroll: 1}}")
    lotgen(f"--date 2099-01-06 --replace --profile p.yaml {site}")
    lotgen(f"keys rotate {site}")
    old, new = (key["kid"] for key in lotgen(f"keys show {site}").json()["keys"])
    lotgen(f"keys revoke {site}", old)
    assert lotgen(bucket.night(more="--stateless --profile p.yaml")).err == ""
    for name, data in bucket.contents().items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_bytes(data)
    assert "3 of 3" in lotgen("verify site --rebuild").out
    assert (trusted(SITE), signed(SITE / "2099-01-06.json")["revision"]) == ([new], 2)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("AWS_SECRET_ACCESS_KEY", "a-wrong-secret", "SignatureDoesNotMatch"),
        ("AWS_ACCESS_KEY_ID", "", "credentials"),
        ("AWS_ENDPOINT_URL", "127.0.0.1 9000", "Invalid endpoint"),
        ("AWS_PROFILE", "nobody", "could not be found"),
    ],
)
def test_wrong_settings_are_named(lotgen, bucket, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    error = lotgen(bucket.night(), code=2).err
    assert (cause in error, "a-wrong-secret" in error) == (True, False)
    assert not Path("output").exists()


def test_a_bucket_that_does_not_exist_is_not_taken_for_an_empty_site(lotgen, bucket):
    assert "NoSuchBucket" in lotgen(night(more="--stateless --site s3://no-such"), code=2).err


def test_a_provider_that_takes_only_bare_etags_still_guards_overlapping_runs(lotgen, bucket):
    def as_ceph(method, _name):
        _, _, headers = bucket.proxy.requests[-1]
        return 412 if method == "PUT" and '"' in headers.get("If-Match", "") else None

    bucket.proxy.meddle = as_ceph
    for today in ("2099-01-05", "2099-01-06"):
        tag = bucket.names() and bucket.get("index.json")["ETag"]
        assert lotgen(bucket.night(today, "--stateless")) == (0, "", "")
    name, headers = bucket.proxy.writes()[-1]
    assert (name, headers["If-Match"]) == ("index.json", tag.strip('"'))
    assert bucket.listed() == january(5, 7)


def test_a_bucket_with_object_lock_takes_writes(lotgen, bucket):
    bucket.name = f"locked-{bucket.name}"
    bucket.site = f"s3://{bucket.name}/puzzles"
    bucket.client.create_bucket(Bucket=bucket.name, ObjectLockEnabledForBucket=True)
    rule = {"DefaultRetention": {"Mode": "GOVERNANCE", "Days": 1}}
    bucket.client.put_object_lock_configuration(
        Bucket=bucket.name, ObjectLockConfiguration={"ObjectLockEnabled": "Enabled", "Rule": rule}
    )
    for today in ("2099-01-05", "2099-01-06"):
        lotgen(bucket.night(today, "--stateless"))
    assert bucket.listed() == january(5, 7)
    # Amazon refuses such a write without a checksum, though MinIO may not.
    assert all(headers["Content-MD5"] for _, headers in bucket.proxy.writes())


def test_a_pack_in_a_bucket_is_not_read_on_a_quiet_night(lotgen, bucket):
    pack = signed(ROOT / "tests/golden/1.1/pack.json")
    sign("pack.json", pack | {"name": "small", "puzzles": pack["puzzles"][:1]})
    line = bucket.night(more="--stateless --pack pack.json")
    lotgen(line)
    bucket.proxy.requests.clear()
    assert lotgen(line) == (0, "", "")
    assert "small.json" not in [name for _, name, _ in bucket.proxy.requests]
    bucket.put("packs/small.json", b"{")
    assert "small.json is damaged" in lotgen(line).err
    assert json.load(bucket.get("packs/small.json")["Body"])["signed"]["name"] == "small"
