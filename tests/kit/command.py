"""Running lotgen as a process, and looking at what it leaves on disk."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from lotgen.files import envelope
from lotgen.files.keyfile import default_key, read_signers

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, str(ROOT / "cli.py")]
ARCHIVE = Path("output/lot-lines")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)

    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def start(line, env=None, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | settings
    return subprocess.Popen([*COMMAND, *line.split()], env=os.environ | (env or {}), **settings)


def process(line, code=0, **settings):
    running = start(line, **settings)
    out, err = running.communicate()
    assert code in (None, running.returncode), err
    assert "Traceback" not in err
    return Result(running.returncode, out, err)


def contents(folder):
    """Every file's bytes by its path, apart from locks."""
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in paths
        if path.suffix != ".lock" and path.name != ".lock"
    }


def dates_in(folder):
    return [path.stem for path in sorted(Path(folder).glob("????-??-??.json"))]


def signed(path):
    return json.loads(Path(path).read_bytes())["signed"]


def kids(path):
    return [each["kid"] for each in json.loads(Path(path).read_bytes())["signatures"]]


def trusted(folder=ARCHIVE, member="keys"):
    return [key["kid"] for key in json.loads(Path(folder, "keys.json").read_bytes())[member]]


def sign(path, content, key=None):
    """What a holder of the key could write."""
    Path(path).write_bytes(
        envelope.seal(envelope.canonical(content), read_signers(key or default_key()))
    )


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name
