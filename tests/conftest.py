import compileall
import os
import signal
import sys
from io import BytesIO, TextIOWrapper

import pytest

from lotgen.commands.main import main
from tests.kit.command import ROOT, Result


def pytest_configure():
    # Under PYTHONDONTWRITEBYTECODE, each worker would rewrite the asserts of every test and of
    # Hypothesis, and each of the many processes would compile lotgen again.
    sys.dont_write_bytecode = False
    compileall.compile_dir(ROOT / "generator", quiet=1)

    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_world(tmp_path, monkeypatch):
    """No test sees the user's key, archive, settings or terminal."""
    monkeypatch.delenv("COLUMNS", raising=False)
    for name in [name for name in os.environ if name.startswith("LOTGEN_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home/.config"))
    monkeypatch.chdir(tmp_path)
    # Waiting for the disk would take half of the time. Commands that run as processes still do.
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(scope="session")
def browser():
    """All tests share one Chromium, as a process can run only one Playwright at a time."""
    from tests.kit.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def lotgen(capsys, monkeypatch):
    """Runs the real command in this process, and checks its exit code unless `code` is None."""

    def run(line="", *more, code=0, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["lotgen", *line.split(), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(stdin)))
        handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
        with pytest.raises(SystemExit) as stopped:
            main()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        result = Result(stopped.value.code or 0, *capsys.readouterr())
        assert code in (None, result.code), result
        return result

    return run
