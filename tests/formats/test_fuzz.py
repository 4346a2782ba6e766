"""No input gives a traceback: every reader gives its result, or an error in words.

FUZZ=20 runs each with twenty times the examples.
"""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lotgen import InputError, InvalidFileError, load_profile
from lotgen.commands.output import Console
from lotgen.files import envelope
from lotgen.files.keys import Signer, public_keys
from lotgen.files.pack import make_pack, verify_pack
from lotgen.formats.caption import caption_of
from lotgen.formats.reader import is_inline, read_entries
from lotgen.generate.packs import PackRecipe
from lotgen.generate.salt import NO_SALT
from lotgen.profile.nodes import Mark
from lotgen.profile.pins import UnreadPin, read_layout
from tests.formats.test_other_projects import JSON, MISREADS, REPORTS
from tests.formats.test_reader import SPELLINGS
from tests.kit import boards, packs
from tests.kit.command import write

SCALE = int(os.environ.get("FUZZ", "1"))
SIGNERS = [Signer.new()]
FILES = [path.read_text() for path in sorted(REPORTS.iterdir())]
LAYOUTS = [". ? .\n? . .\n. . 4", "?,,\n,,6\n,?,", "shikaku/3/3/g.g3j.", '[["?", 0], [0, 2]]']
PROFILE = """\
series: s
title: “Lot Lines: daily”\xa0# ours
every_day: &all {size: 6x6, max_area: 8, techniques: {allowed: [one_fit, only_cover]}}\t
days:
  monday: {<<: *all, chain: [3, 5], label: 'Easy'}
from:
  2027-03-01: {sunday: {size: 7}}
yearly:
  02-14:
    note: Hello
dates:
  2027-01-04: {puzzle: https://puzz.link/p?shikaku/3/3/g2g3j4, author: ‘A’}
  2027-01-05:
    puzzle: |
      2 .
      2 .
"""
KEYS = "signed puzzles format grid clues width height size rows row col area x y n url hints shape"

scalars = st.one_of(
    st.sampled_from(
        [None, True, "", "?", ".", "a\nb", "tall", boards.WORKED, 2.0, 0.5, -1, 10**30, 1e300]
    ),
    st.integers(0, 6),
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=12,
)


@st.composite
def mistyped(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        typed = draw(
            st.text(max_size=2) | st.text("019ac,;/:\t\n ?-\"'“’#&*!|[]{}\xa0٣", max_size=4)
        )
        text = text[:at] + typed + text[at + draw(st.integers(0, 6)) :]
    return text


@st.composite
def altered(draw, document):
    """With one part, at any depth, replaced or taken out."""
    if not (document and isinstance(document, dict | list)) or draw(st.integers(0, 9)) == 9:
        return draw(values)
    changed = document.copy()
    key = draw(st.sampled_from(list(changed if isinstance(changed, dict) else range(len(changed)))))
    changed[key] = draw(altered(changed[key]))
    if draw(st.integers(0, 19)) == 19:
        del changed[key]
    return changed


@cache
def a_pack():
    recipe = PackRecipe(load_profile(write("pack.yaml", packs.PROFILE)), "fuzz", 5, NO_SALT)
    return make_pack(recipe, "Fuzz", 1, Console()).written()


def check_read(text):
    entries = list(read_entries(text))
    assert entries
    for entry in entries:
        assert bool(entry.error) != bool(entry.puzzle)
        assert entry.error or boards.puzzle(entry.puzzle.grid()) == entry.puzzle
    if entries[0].puzzle:
        assert is_inline(text), "as an argument, this puzzle would be taken for a file's name"
    with suppress(InputError):
        assert "\n" not in (caption_of(text).title or "")
    for entry in entries:
        if entry.puzzle:
            assert "\n" not in (caption_of(text, entry.number).title or "")


@settings(max_examples=400 * SCALE)
@given(
    st.text()
    | st.text(",\n 02?\t")
    | mistyped([*FILES, *SPELLINGS.values(), *(text for text, _ in MISREADS.values())])
)
def test_mistyped_puzzle_files(text):
    check_read(text)


@settings(max_examples=300 * SCALE)
@given(values | st.sampled_from(list(JSON.values())).flatmap(altered))
def test_any_json(document):
    check_read(json.dumps(document))


@settings(max_examples=200 * SCALE)
@given(mistyped(LAYOUTS))
def test_mistyped_layouts(text):
    layout = read_layout(text, Path(), Mark("p.yaml", 1))
    if isinstance(layout, UnreadPin):
        assert layout.cause.startswith("p.yaml:1: ")
    else:
        assert len(set(map(len, layout))) == 1


@settings(max_examples=200 * SCALE)
@given(mistyped([PROFILE]))
def test_mistyped_profiles(text):
    Path("p.yaml").write_text(text, encoding="utf-8")
    try:
        assert load_profile("p.yaml").series
    except InputError as error:
        assert str(error).startswith("p.yaml")


@pytest.mark.slow
@settings(max_examples=100 * SCALE)
@given(st.data())
def test_altered_packs(data):
    content = data.draw(altered(a_pack()))
    check_read(json.dumps({"signed": content}))
    file = json.dumps({"signed": content, "signatures": []}).encode()
    # RFC 8785 has no form for some values, and such a file cannot be signed.
    with suppress(ValueError):
        file = envelope.seal(envelope.canonical(content), SIGNERS)
    with suppress(InvalidFileError):
        pack = verify_pack(file, public_keys(SIGNERS))
        assert {each.id for each in pack.puzzles} <= {each["id"] for each in a_pack()["puzzles"]}
