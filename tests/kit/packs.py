"""Packs for tests: searched ones that are quick to make, and ones made of given boards."""

from functools import cache

from lotgen import read_puzzle
from lotgen.files import envelope
from lotgen.files.body import body_of
from lotgen.files.content import format_for
from lotgen.files.pack import Pack, PackPuzzle
from lotgen.generate.pipeline import prove
from lotgen.language.reader import shipped
from lotgen.profile.plan import Plan
from tests.kit.command import write

# Its boards are too large for any date's to be searched.
PROFILE = """\
series: s
title: Levels
every_day: {size: 7x6, level: 1, style: scattered}
days:
  friday: {size: 7x7, level: 2}
  saturday: {size: 7x7, level: 2}
  sunday: {size: 8x7, level: 2, label: Finale}
"""


def make_pack(lotgen, options="--count 9", *more, profile=""):
    write("p.yaml", PROFILE + profile)
    return lotgen(f"pack --profile p.yaml -o pack.json {options}", *more)


@cache
def body(board, language="en"):
    puzzle = read_puzzle(board)
    return body_of(prove(puzzle, Plan(None, puzzle=puzzle)), shipped(language))


def packed(board, language="en"):
    return PackPuzzle(number=1, **vars(body(board, language)))


def write_pack(boards, title="Levels", language="en"):
    """Write these boards as pack.json. Its signature is by no key, so it is only to print."""
    bodies = sorted((body(each, language) for each in boards), key=lambda each: each.feel.effort)
    pack = Pack(
        type="lotgen/pack",
        format=format_for(each.puzzle() for each in bodies),
        series="s",
        name="given",
        title=title,
        language=language,
        puzzles=tuple(PackPuzzle(number=at, **vars(each)) for at, each in enumerate(bodies, 1)),
    )
    signature = '[{"kid": "nobody", "sig": ""}]'
    content = envelope.canonical(pack.written()).decode()
    return write("pack.json", f'{{"signatures": {signature}, "signed": {content}}}')
