"""A book of 1,000 puzzles."""

from tests.bench.measure import cost, heading, in_boards
from tests.kit.command import COMMAND


def book():
    heading("A book of 1,000 puzzles, each proved again: the whole process")
    cost([*COMMAND, "pack", "--profile", "daily", "--count", "1000", "-o", "book.json"])

    def printing(_turn):
        found = cost([*COMMAND, "print", "book.json", "-o", "book.pdf", "--jobs", "1"])
        assert "1,000 puzzles on" in found.out
        return found

    in_boards({"print": printing})
