import codecs
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotgen import InputError, load_profile, read_puzzle
from lotgen.profile.loader import SHIPPED
from lotgen.profile.plan import MedalTerms
from tests.kit import boards
from tests.kit.command import write

MONDAY = date(2027, 1, 4)
CLEAN = """\
series: test
every_day: {size: 6x6, max_area: 8}
days:
  monday:
    label: Café
    size: 8x8
    max_twos_percent: 25
    symmetry: rotate180
    techniques: {required: [one_fit, shared_cells]}
    chain: [12, 14]
"""


def load(text):
    return load_profile(write("p.yaml", text))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("monday", "Monday"),
        ("monday", "mon"),
        ("8x8", "8 X 8"),
        ("8x8", "8×8"),
        ("8x8", "8"),
        ("8x8", "[8, 8]"),
        ("8x8", "８ｘ８"),
        ("8x8", "“8x8”"),
        ("size: 8x8", "Size:\t8x8\t# tabs"),
        ("    size", "\xa0\xa0\xa0\xa0size"),
        ("shared_cells", "shared-cells"),
        ("[one_fit, shared_cells]", '"Shared Cells, one fit"'),
        ("[12, 14]", "12-14"),
        ("[12, 14]", "12 – 14"),
        ("[12, 14]", "12 to 14"),
        ("[12, 14]", "['12', \"14\"]"),
        ("max_twos_percent: 25", "max-twos-percent: 025%"),
        ("rotate180", "Rotate-180"),
        ("\n", "\r\n"),
        ("  ", "\t"),
        ("series", "\ufeff---\nseries"),
        (
            "{size: 6x6, max_area: 8}\ndays:\n  monday:",
            "&all {size: 6x6, max_area: 8}\ndays:\n  monday:\n    <<: *all",
        ),
    ],
)
def test_a_profile_as_people_type_it_means_the_same(clean, typed):
    assert clean in CLEAN
    assert load(CLEAN.replace(clean, typed)).plan(MONDAY) == load(CLEAN).plan(MONDAY)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    Path("saved.yaml").write_bytes(codecs.encode(CLEAN, encoding))
    assert load_profile("saved.yaml").plan(MONDAY) == load(CLEAN).plan(MONDAY)


def test_yaml_does_not_get_to_guess_types():
    profile = load("series: 010\ntitle: no\nevery_day: {label: 1:3, size: 010, max_area: 8}")
    plan = profile.plan(MONDAY)
    assert (profile.series, profile.title, plan.label, plan.limits.width) == (
        "010",
        "no",
        "1:3",
        10,
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("chain:", "chian:", r":10: days.monday.chian: unknown key; did you mean chain\?"),
        ("monday", "mondy", r":4: days.mondy: unknown key; did you mean monday\?"),
        (
            "shared_cells",
            "shard_cells",
            r":9: days.monday.techniques.required: .* did you mean shared_cells\?",
        ),
        ("days:", "chain: 4\ndays:", ":3: chain: unknown key; it belongs under a weekday"),
        (
            "    chain",
            "    size: 7\n    chain",
            ":10: days.monday.size: duplicate key; it is also on line 6",
        ),
        ("  monday", "  Mon: {}\n  monday", ":5: days.monday: duplicate key"),
        ("every_day: {size: 6x6, max_area: 8}", "", "days: monday is missing max_area"),
        ("{size: 6x6, ", "{", ":3: days: tuesday is missing size"),
        ("series: test", "title: test", "series: missing"),
        ("series: test", "series: My Test", ":1: series: .* a-z, 0-9 and -"),
        ("8x8", "51x8", ":6: days.monday.size: 51x8 is outside the limit of 2x2 to 50x50"),
        ("8x8", "1x8", "outside the limit"),
        ("8x8", "big", "expected a size like 8x8"),
        ("[12, 14]", "[14, 12]", ":10: days.monday.chain: the range runs backwards"),
        ("[12, 14]", "[1, 2, 3]", "expected one number or a range"),
        ("[12, 14]", "1", ":10: days.monday.chain: on monday, chain 1 is too short"),
        ("25", "2.5", "expected a whole number"),
        ("25", "125", "must be from 0 to 100"),
        (
            "max_twos_percent: 25",
            "min_area: 9",
            r":7: .*min_area 9 is above max_area 8; see p.yaml:2",
        ),
        ("max_twos_percent: 25", "largest_at_least: 9", "largest_at_least 9 is above max_area 8"),
        ("max_twos_percent: 25", "max_same_percent: 10", "needs more different numbers"),
        ("max_twos_percent: 25", "level: 10", "level: must be from 1 to 9"),
        ("max_twos_percent: 25", "author: someone", "only a pinned puzzle has an author"),
        ("8x8", "5x5\n    max_area: 2", "can fill size"),
        ("8x8", "8x8\n    max_area: 2", "leaves only 2s"),
        (
            "max_area: 8",
            "max_area: 11, largest_at_least: 11",
            "no rectangle between largest_at_least 11",
        ),
        ("{required", "{allowed: [one_fit], required", "shared_cells is required, but is not in"),
        ("{required: [one_fit, shared_cells]}", "{allowed: [trial]}", "can never place"),
        (
            "{required: [one_fit, shared_cells]}",
            "{allowed: [one_fit]}\n    trial_depth: 1",
            "trial is not in",
        ),
        (
            "{required: [one_fit, shared_cells]}",
            "[one_fit]",
            ":9: .*expected a mapping with keys such as allowed",
        ),
        (
            "days:",
            "timezone: America/New_Yrok\ndays:",
            r":3: timezone: .*did you mean America/New_York\?",
        ),
        ("days:", "2027-01-05: {}\ndays:", "a date belongs under dates"),
        ("days:", "dates: {12-25: {}}\ndays:", "belongs under yearly"),
        ("days:", "from: {2030-01-01: {days: {}}}\ndays:", "leave it out"),
        ("days:", "dates: {2027-01-05: {note: Hello, you}}\ndays:", "holds a comma in quotes"),
        ("days:", "dates: {2027-01-05: {level:3}}\ndays:", "space after the colon"),
        ("days:", "dates:\n  2027-01-05:\n    chain:[4, 8]\ndays:", "space after the colon"),
        ("days:", 'dates: {2027-01-05: {layout: "x .\\n. x"}}\ndays:', r"mark each place with \?"),
        ("days:", "start: 2026-02-30\ndays:", ":3: start: .*impossible"),
        ("days:", "dates: {03/04/2027: {}}\ndays:", ":3: dates: .*ambiguous"),
        ("days:", "dates: {2027-01-05: {min_area: 9}}\ndays:", "on tuesday 2027-01-05, min_area 9"),
        (
            "days:",
            "from: {2030-01-01: {friday: {size: null}}}\ndays:",
            "friday from 2030-01-01 is missing size",
        ),
        ("days:", "from: {2030-01-01: {friday: {sise: 4}}}\ndays:", "did you mean size"),
        ("days:", "rules: {gold: {hints: 2}}\ndays:", "gold allows more hints than silver"),
        ("days:", "extends: dialy\ndays:", r":3: extends: .*did you mean daily\?"),
        ("days:", "extends: p.yaml\ndays:", "in a circle"),
        ("label: Café", "puzzle: gone.txt", ":5: days.monday.puzzle: there is no file gone.txt"),
        ("label: Café", "puzzle: 3x3:a2", ":5: days.monday.puzzle: .*too few cells"),
        ("Café", '"a\\x1b[2Jb"', "without control characters"),
        ("    size", "\tsize", ":6: not valid YAML.*not tabs"),
        (CLEAN, "", "a profile is a mapping"),
        (CLEAN, "a: &a [*a]", "an alias holds itself"),
        (CLEAN, "[" * 5000, "nested deeper"),
        (CLEAN, "#" * 2**20 + "\n", "over the limit of 1 MB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_file_line_and_key(old, new, message):
    with pytest.raises(InputError, match=f"^p.yaml.*{message.removeprefix('p.yaml')}"):
        load(CLEAN.replace(old, new))


@pytest.mark.parametrize("level", ["&a{0} [{1}]", "&a{0} {{<<: [{1}]}}"])
def test_aliases_cannot_blow_up(level):
    lines = [f"k{at}: " + level.format(at, ", ".join([f"*a{at - 1}"] * 9)) for at in range(1, 12)]
    with pytest.raises(InputError, match="over the limit of 200,000 values"):
        load("\n".join(["k0: &a0 {}", *lines]))


def test_later_layers_win_key_by_key():
    profile = load("""
        extends: daily
        rules: {gold: {over_par: 1}}
        every_day: {max_same_percent: 60}
        days: {sunday: {max_same_percent: 70}}
        from:
          2027-04-01: {every_day: {max_twos_percent: null}, sunday: {label: Later}}
          2027-03-01: {sunday: {chain: [20, 28], techniques: {required: [only_owner]}}}
        dates:
          2027-04-11: {chain: null, size: 12x7, reroll: 2}
    """)
    before, march, april, one_off = (
        profile.plan(date(2027, *day)) for day in ((2, 28), (3, 7), (4, 4), (4, 11))
    )
    assert (profile.series, profile.rules.gold) == ("lot-lines", MedalTerms(0, 1))
    assert profile.plan(MONDAY).limits.max_same_percent == 60
    assert (before.limits.chain, before.limits.max_same_percent) == ((16, 81), 70)
    assert (march.limits.chain, march.limits.required, len(march.limits.allowed)) == (
        (20, 28),
        ("only_owner",),
        5,
    )
    assert (april.label, april.limits.chain, april.limits.max_twos_percent) == (
        "Later",
        (20, 28),
        None,
    )
    assert (one_off.limits.chain, one_off.limits.width, one_off.limits.height, one_off.reroll) == (
        None,
        12,
        7,
        2,
    )


@pytest.mark.parametrize(
    "pin",
    [
        boards.WORKED,
        "https://puzz.link/p?shikaku/3/3/g2g3j4",
        "beside.csv",
        "|\n      . 2 .\n      3 . .\n      . . 4",
        "[[0, 2, 0], [3, 0, 0], [0, 0, 4]]",
        "['. 2 .', '3 . .', '. . 4']",
    ],
)
def test_a_pin_in_any_form(pin):
    Path("sub").mkdir()
    write("sub/beside.csv", ",2,\n3,,\n,,4\n")
    profile = load_profile(
        write("sub/p.yaml", f"extends: daily\ndates:\n  2027-01-04:\n    puzzle: {pin}\n")
    )
    assert profile.plan(MONDAY).puzzle == read_puzzle(boards.WORKED)


def test_credit_does_not_pass_to_another_puzzle():
    profile = load(f"""
        series: test
        every_day: {{author: (name), puzzle: "{boards.CORNERS}"}}
        days: {{monday: {{puzzle: "{boards.WORKED}"}}}}
    """)
    assert [profile.plan(day).author for day in (MONDAY, date(2027, 1, 5))] == [None, "(name)"]


DAILY = (SHIPPED / "daily.yaml").read_text()


@given(
    st.integers(0, len(DAILY)),
    st.integers(0, 30),
    st.text("[]{}:,-&*!<|>'\"\n\t 09az\0\\", max_size=6),
)
def test_any_edit_gives_a_profile_or_a_clear_error(at, cut, typed):
    with suppress(InputError):
        assert load(DAILY[:at] + typed + DAILY[at + cut :]).plan(MONDAY).limits


PARENT = """
extends: daily
yearly: {12-25: {size: 5, level: 1}}
dates: {2027-07-04: {size: 6, level: 2}}
from:
  2027-06-01: {every_day: {size: 8, level: 4}}
"""


@pytest.mark.parametrize("start", ["2027-03-01", "2027-09-01"])
def test_a_trial_file_gives_the_days_that_adopting_it_would(start):
    change = f"  {start}: {{every_day: {{size: 10, level: 5}}}}\n"
    write("parent.yaml", PARENT)
    trial = load_profile(write("trial.yaml", f"extends: parent.yaml\nfrom:\n{change}"))
    adopted = load(PARENT + change)
    year = [date.fromordinal(MONDAY.toordinal() + each) for each in range(365)]
    assert [trial.plan(day) for day in year] == [adopted.plan(day) for day in year]
    assert trial.plan(date(2027, 12, 25)).limits.width == 5
    assert trial.plan(date.fromisoformat(start)).limits.width == 10


def test_a_week_lies_on_the_week_that_it_extends_but_under_its_dates():
    write("parent.yaml", PARENT)
    profile = load("extends: parent.yaml\nevery_day: {size: 11}")
    days = date(2027, 1, 4), date(2027, 6, 7), date(2027, 7, 4), date(2027, 12, 25)
    assert [profile.plan(day).limits.width for day in days] == [11, 11, 6, 5]


def test_a_lifted_layout_gives_back_the_size_that_it_replaced():
    profile = load("""
        series: test
        every_day: {size: 7, max_area: 8}
        days: {monday: {layout: "? . .\\n. . ?"}}
        dates: {2027-01-11: {layout: null}}
    """)
    assert [profile.plan(day).limits.width for day in (MONDAY, date(2027, 1, 11))] == [3, 7]
