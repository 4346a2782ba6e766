"""`lotgen init`, its next steps as typed, and its workflow's shell steps against a local remote."""

import json
import re
import shutil
import threading
import zipfile
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

import lotgen as library
from lotgen.base.dates import today_in
from lotgen.files.keyfile import default_key
from lotgen.files.keys import Signer
from tests.kit import boards, outside
from tests.kit.command import contents, dates_in, process, signed, write
from tests.kit.guide import must, shell
from tests.kit.site import QUICK, days_of, listed, night

WORKFLOW, CONSTRAINTS = ".github/workflows/lotgen.yml", ".github/lotgen-constraints.txt"


@pytest.mark.parametrize(
    ("arguments", "series"),
    [(["My Puzzles"], "my-puzzles"), (["数独"], "my-shikaku"), (["a/b", "--series", "007"], "007")],
)
def test_it_writes_a_profile_with_a_start_and_a_required_salt(lotgen, arguments, series):
    lotgen("init", *arguments)
    path = Path(arguments[0], "profile.yaml")
    profile = library.load_profile(path)
    assert (profile.series, profile.salt) == (series, "required")
    assert abs(profile.start - today_in(profile.timezone)) <= timedelta(1)
    write(path, re.sub(r"(?m)^# (from:|dates:|  +(2040|monday))", r"\1", path.read_text()))
    assert len(library.load_profile(path).one_offs()) == 2


def test_it_overwrites_nothing(lotgen):
    assert "must be up to 64" in lotgen("init --series Bad!", code=2).err
    write("profile.yaml", "mine")
    assert "overwrites nothing" in lotgen("init", code=2).err
    assert "Left profile.yaml as it is" in lotgen("init --github").out
    write(WORKFLOW, "mine")
    write(CONSTRAINTS, "mine")
    lotgen("init --github", code=2)
    assert {data for name, data in contents(".").items() if name[:4] != ".git" or "/" in name} == {
        b"mine"
    }


@pytest.mark.parametrize(
    ("line", "zone"), [("", "Asia/Tokyo"), ("--timezone europe/paris", "Europe/Paris")]
)
def test_it_takes_the_machines_zone_or_the_one_given_and_says_which(lotgen, line, zone):
    assert "did you mean Europe/Paris" in lotgen("init --timezone Paris", code=2).err
    assert f"midnight in {zone}" in process(f"init {line}", env={"TZ": "Asia/Tokyo"}).out
    assert library.load_profile("profile.yaml").timezone == zone


@pytest.mark.parametrize("rules", ["", "notes.txt"], ids=["new", "with rules of its own"])
def test_git_takes_the_profile_and_the_picks_but_no_answer(lotgen, monkeypatch, rules):
    monkeypatch.delenv("LOTGEN_PROFILE")
    if rules:
        write(".gitignore", rules)
        write(rules, "mine")
    assert "--private" in lotgen("init --github --series ours --key ../key.pem").out
    write("profile.yaml", QUICK)
    for line in (night(), "swap 2099-01-08", "rerolls --date 2099-01-08 --count 1 --html r.html"):
        lotgen(f"{line} --key ../key.pem")
    tracked = must("rm -rf home; git init -q; git add --all; git ls-files").split()
    own = [".gitattributes", ".gitignore", "lot-lines.picks.yaml", "profile.yaml"]
    assert tracked == sorted([*own, WORKFLOW, CONSTRAINTS])


def test_it_makes_the_secrets_once_and_the_folder_is_then_the_series(lotgen, monkeypatch):
    for name in ("LOTGEN_PROFILE", "LOTGEN_SALT"):
        monkeypatch.delenv(name)
    lotgen("init first")
    secrets = contents(default_key().parent)
    assert sorted(secrets) == ["first.salt", "key.pem"]
    assert "Using the signing key" in lotgen("init second").out
    assert secrets.items() < contents(default_key().parent).items()
    monkeypatch.chdir("first")
    assert lotgen("nightly --site site --ahead 0 --lead 0") == (0, "", "")
    assert lotgen("status --json").json()["series"] == "first"


def test_a_forgotten_cd_does_not_fill_the_site_with_another_series(lotgen, monkeypatch):
    monkeypatch.delenv("LOTGEN_PROFILE")
    lotgen("init ours")
    assert "Run lotgen in ours" in lotgen("nightly --site ours/site", code=2).err
    assert not (Path("ours/site").exists() or Path("output").exists())
    monkeypatch.chdir("ours")
    status = lotgen("status --site site", code=1)
    assert ("salt" in status.out, "there is no site at site" in status.err) == (False, True)


def test_it_keeps_the_secrets_out_of_what_will_be_published(lotgen):
    for line in ("init a --key a/site/key.pem", "init a --github --key a/key.pem"):
        assert "must not be inside" in lotgen(line, code=2).err
    assert list(Path().iterdir()) == []


@pytest.mark.slow
def test_the_workflow_passes_actionlint(lotgen):
    lotgen("init --github")
    checker = f"-shellcheck={outside.program('shellcheck')}"
    assert must(f"{outside.program('actionlint')} {checker} {WORKFLOW}") == ""


def job():
    return yaml.safe_load(Path("series", WORKFLOW).read_text())["jobs"]["release"]


@pytest.mark.slow
def test_the_workflow_installs_only_its_own_wheel_and_known_libraries(lotgen):
    lotgen("init series --github")
    shutil.copytree("series/.github", ".github")
    pins = dict(line.split("==") for line in Path(CONSTRAINTS).read_text().split())
    assert {name: pins[name] for name in ("ortools", "protobuf")} == {
        name: version(name) for name in ("ortools", "protobuf")
    }
    assert not {"lotgen", "pytest", "boto3"} & pins.keys()
    (step,) = (each["run"] for each in job()["steps"] if each.get("name") == "Install lotgen")
    assert "Commit lotgen's wheel" in shell(step).stdout
    with zipfile.ZipFile("lotgen-0.1-py3-none-any.whl", "w") as wheel:
        about = "lotgen-0.1.dist-info"
        wheel.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\nName: lotgen\nVersion: 0.1\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")
    must(step, PIP_TARGET="installed", PIP_NO_INDEX="1")
    assert Path("installed", about).exists()
    write(CONSTRAINTS, "lotgen==0.2")
    assert shell(step, PIP_TARGET="again", PIP_NO_INDEX="1").returncode != 0


# This stands in for what actions/github-script gives a script, and prints the script's request.
GITHUB_SCRIPT = """
const { execFileSync } = require("node:child_process");
const exec = { getExecOutput: async (...call) => ({ stdout: String(execFileSync(...call)) }) };
const core = { getIDToken: async () => "token", setOutput() {} };
const context = { repo: { owner: "ours", repo: "series" } };
const github = { request: async (_, body) => (console.log(JSON.stringify(body)), { data: {} }) };
"""


def deployment(step):
    write("deploy.cjs", f"{GITHUB_SCRIPT}(async () => {{ {step['with']['script']} }})();")
    return json.loads(must(f"{outside.program('node')} ../deploy.cjs", "runner", ARTIFACT_ID="7"))


@pytest.fixture
def pages():
    """Serves the folder `pages` on loopback, as GitHub Pages would, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=Path("pages").resolve())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def run_workflow(pages, secrets, today, before_fetch="true", is_served=True, is_private="true"):
    """Run the job on a fresh clone. Gives whether it passed, and the files that it deployed."""
    shutil.rmtree("runner", ignore_errors=True)
    must(f"git clone -q --depth 1 -b main file://$PWD/remote.git runner; cd runner; {before_fetch}")
    values = {
        "inputs.options": f"--today {today} --ahead 2",
        "steps.deploy.outputs.page_url": pages,
        "github.event.repository.private": is_private,
    }
    values |= {f"secrets.{name}": value for name, value in secrets.items()}
    nightly_failed, deployed = False, None
    for step in job()["steps"]:
        if step.get("uses", "").startswith("actions/upload-pages-artifact"):
            deployed = contents(Path("runner", step["with"]["path"]))
            if is_served:
                shutil.copytree("runner/site", "pages", dirs_exist_ok=True)
        if step.get("id") == "deploy":
            with Path("deployments.txt").open("a") as log:
                print(deployment(step)["pages_build_version"], file=log)
        if "run" not in step or step["name"] == "Install lotgen":
            continue
        if "if" in step:
            assert step["if"] == "steps.nightly.outcome == 'failure'"
            if not nightly_failed:
                continue
        env = {name: values.get(text[4:-3], "") for name, text in step.get("env", {}).items()}
        script = f"sleep() {{ :; }}\n{step['run']}"
        failed = (
            shell(script, "runner", no_proxy="127.0.0.1", **job()["env"], **env).returncode != 0
        )
        if step.get("continue-on-error"):
            nightly_failed = failed
        elif failed:
            return False, deployed
    return True, deployed


@pytest.mark.slow
def test_the_workflows_steps_over_several_nights(lotgen, pages):
    def push(change=""):
        write("series/profile.yaml", text + change)
        must("git add -A; git commit -qm Edit; git push -q ../remote.git main", "series", **author)

    lotgen("init series --github")
    text = re.sub("start: .*", "start: 2099-01-05", Path("series/profile.yaml").read_text())
    text = text.replace("extends: daily", "every_day: {size: 5, max_area: 6}")
    author, secrets = job()["env"], {"LOTGEN_KEY_PEM": Signer.new().pem().decode()}
    must("git init -q --bare remote.git; git init -q -b main series")
    push()
    assert run_workflow(pages, secrets, "2099-01-05") == (False, None)
    assert must("git -C remote.git branch --list site") == ""

    secrets["LOTGEN_SALT"] = "pepper"
    passed, first = run_workflow(pages, secrets, "2099-01-05")
    assert (passed, len(days_of(first))) == (True, 2)
    unreachable = "git remote set-url origin ../gone.git"
    assert run_workflow(pages, secrets, "2099-01-06", unreachable) == (False, None)

    push(f'dates: {{2099-01-06: {{reroll: 1}}, 2099-01-08: {{puzzle: "{boards.AMBIGUOUS}"}}}}')
    passed, later = run_workflow(pages, secrets, "2099-01-08")
    assert (passed, days_of(first).items() < later.items()) == (False, True)
    push()
    assert not run_workflow(pages, secrets, "2099-01-09", is_served=False)[0]
    lotgen("swap 2099-01-11 --profile series/profile.yaml --key none.pem")
    picked = lotgen("solve 2099-01-11 --json --profile series/profile.yaml").json()["clues"]
    Path("series/site").mkdir()
    write("series/site/index.json", "committed by mistake")
    must("git add --force site", "series")
    push()
    assert run_workflow(pages, secrets, "2099-01-09")[0]
    passed, deployed = run_workflow(pages, secrets, "2099-01-09", is_private="false")
    assert (passed, "2099-01-10.json" in deployed) == (False, True)
    assert run_workflow(pages, secrets, "2099-01-10", is_private="false")[0]

    must("git clone -q -b site remote.git site")
    assert dates_in("site") == listed() == [f"2099-01-{day:02}" for day in range(5, 12)]
    assert signed("site/2099-01-11.json")["clues"] == picked
    assert must("git ls-files '.*'", "site") == ""
    # Each run that got as far as deploying named a new commit of the site's branch.
    commits = must("git rev-list --reverse HEAD", "site").split()[1:]
    assert (Path("deployments.txt").read_text().split(), len(commits)) == (commits, 6)
    assert "7 of 7" in lotgen("verify site").out
