"""Runs `lotgen play` as a process."""

from contextlib import contextmanager

from tests.kit.command import start


@contextmanager
def playing(options=""):
    """Yield the first address that is printed, cut at its question mark. The query has a token."""
    running = start(f"play --port 0 {options}")
    try:
        yield running.stdout.readline().strip().split("?")
    finally:
        running.terminate()
    assert "Traceback" not in running.communicate()[1]
