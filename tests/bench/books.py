"""A book of 1,000 puzzles. Set EARLIER_LOTGEN to release 1.1's command to time that too."""

import os
from functools import partial

from tests.bench.measure import cost, heading, in_boards
from tests.kit.command import COMMAND


def book():
    heading("A book of 1,000 puzzles, each proved again: the whole process")
    commands = {"print": COMMAND}
    if earlier := os.environ.get("EARLIER_LOTGEN"):
        commands["print, earlier release"] = [earlier]
    # The earliest release makes the pack, as every later one can read it.
    maker = list(commands.values())[-1]
    cost([*maker, "pack", "--profile", "daily", "--count", "1000", "-o", "book.json"])

    def printing(command, _turn):
        found = cost([*command, "print", "book.json", "-o", "book.pdf", "--jobs", "1"])
        assert "1,000 puzzles on" in found.out
        return found

    in_boards({name: partial(printing, command) for name, command in commands.items()})
