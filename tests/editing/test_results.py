"""No real times are at hand, so these are made up from a known law."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random
from shutil import copytree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotgen.base.text import decode
from lotgen.editing.results.games import games_in
from lotgen.errors import InputError
from tests.kit.command import ARCHIVE, ROOT, dates_in, process, signed, write

ODD_DAY = "2027-01-19"


def law(work):
    return 6 * (work + 1) ** 0.5


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    process(f"--date 2027-01-04 --days 21 --out {folder}/archive --key {folder}/key.pem")
    return folder / "archive"


@pytest.fixture
def works(made):
    copytree(made, ARCHIVE)
    return {day: signed(ARCHIVE / f"{day}.json")["feel"]["work"] for day in dates_in(ARCHIVE)}


def export(works, games, median=lambda day, work: law(work)):
    random = Random(1)
    rows = (
        f"{day},{median(day, work) * random.lognormvariate(0, 0.5):.0f}\n"
        for day, work in works.items()
        for _ in range(games)
    )
    return write("times.csv", "date,seconds\n" + "".join(rows))


def test_a_known_law_is_recovered(lotgen, works):
    report = lotgen(f"tune --results {export(works, 200)} --time 4:00 --json").json()
    assert (report["games"], report["weekdays"]["monday"]["games"]) == (4200, 600)
    assert report["fit"]["exponent"] == pytest.approx(0.5, abs=0.03)
    assert report["fit"]["explained_percent"] >= 98
    (match,) = report["matches"]
    (low, high), (least, most) = match["work_band"], match["work_between"]
    assert low < least <= match["work"] <= most < high
    assert law(match["work"]) == pytest.approx(240, rel=0.04)
    assert law(high) / 240 == pytest.approx(1.15, abs=0.04)
    assert match["band"][0] < match["between"][0] <= match["effort"] < match["band"][1]
    dial = f"--level {match['level']} --size {match['size']} --day mon --samples 5 --json"
    work = lotgen(f"tune {dial}").json()["days"]["monday"]["work"]["median"]
    assert law(work) == pytest.approx(240, rel=0.25)


def test_only_the_day_that_was_out_of_line_is_named(lotgen, works):
    export(works, 100, lambda day, _: 300 if day == ODD_DAY else 120)
    report = lotgen("tune --results times.csv --json").json()
    assert [each["date"] for each in report["out_of_line"]] == [ODD_DAY]
    assert report["weekdays"]["monday"]["median_seconds"] == pytest.approx(120, rel=0.08)
    assert (report["fit"]["predicts"], report["matches"]) == (False, [])
    out = " ".join(lotgen("tune --results times.csv").out.split())
    assert f"Tuesday {ODD_DAY} took" in out
    assert "Work does not predict time" in out


def test_too_few_games_give_no_band(lotgen, works):
    out = lotgen(f"tune --results {export(works, 1)} --time 60").out
    assert "too few games to say" in out
    assert "level: " not in out


def test_a_time_beyond_the_days_played_is_called_a_guess(lotgen, works):
    out = lotgen(f"tune --results {export(works, 20)} --time 1:00:00").out
    assert "this is a guess" in " ".join(out.split())


def test_times_that_a_spreadsheet_saved_as_parts_of_a_day_are_refused(lotgen, works):
    rows = (f"{day},{law(work) / 86_400:.6f}\n" * 10 for day, work in works.items())
    write("times.csv", "date,seconds\n" + "".join(rows))
    assert "210 of 210 rows that cannot be read" in lotgen("tune --results times.csv", code=2).err


def test_games_that_fit_no_stored_day_are_left_out_and_counted(lotgen, works):
    own = signed(ARCHIVE / "2027-01-04.json")["id"]
    rows = [
        f"lot-lines,2027-01-04,{own},solved,60",
        f"lot-lines,2027-01-04,{own},ended,5",
        f"other,2027-01-04,{own},solved,5",
        "lot-lines,2027-01-04,0123456789abcdef,solved,5",
        "lot-lines,2020-01-04,,solved,5",
    ]
    write("times.csv", "\n".join(["series,date,id,outcome,seconds", *rows]))
    report = lotgen("tune --results times.csv --json").json()
    assert (report["games"], report["weekdays"]["monday"]["median_seconds"]) == (1, 60)
    assert len(report["notes"]) == 4


def test_days_of_release_1_get_their_level_and_work_from_the_solver(lotgen):
    archive = ROOT / "tests/golden/1.0/archive"
    day = dates_in(archive)[0]
    write("times.csv", f"date,seconds\n{day},60")
    (weekday,) = (
        lotgen(f"tune --results times.csv --out {archive} --json").json()["weekdays"].values()
    )
    solved = lotgen(f"solve {archive}/{day}.json --json").json()
    assert (weekday["level"], weekday["work"]) == (solved["level"], solved["feel"]["work"])
    assert weekday["effort"] == solved["effort"]


def test_slips_are_named(lotgen):
    write("times.csv", "date,seconds\n")
    assert "holds no days" in lotgen("tune --results times.csv", code=2).err
    assert "only goes with --results" in lotgen("tune --time 60", code=2).err
    assert "is not a time" in lotgen("tune --results times.csv --time soon", code=2).err
    assert "takes no" in lotgen("tune --results times.csv --against daily", code=2).err
    assert list(Path().iterdir()) == [Path("times.csv")]


@pytest.mark.parametrize(
    "text",
    [
        "date,seconds\n2027-01-14,75\n2027-01-14,1234",
        "# Export\n\nDate,Event count,Seconds\n20270114,1,75\n20270114,1,1234\n,,\n",
        'sep=;\nSeconds;Date\n75,0;14.01.2027\n"1.234,0";14.01.2027',
        'Puzzle date,Time (seconds)\n1/14/2027,75\n1/14/27 9:30 PM,"1,234"',
        "detail.date\tdetail.seconds\n2027-01-14T23:59:00Z\t75 s\n2027/1/14\t20:34",
        '"date", "seconds", "user_id"\n"Jan 14, 2027", 75.000, 1\n14-Jan-27, 1234.000, 2',
        "date,seconds\n2027-01-14,7.5E+01\n2027-01-14,1.234E+03",
        "date,seconds\n2027/01/14(木),75\n2027-01-14+01:00,1234",
        "date,seconds\n46401,0:01:15\n46401.5,1 234",
    ],
)
def test_an_export_is_read_as_people_save_it(text):
    games = games_in(text)
    assert (games.seconds, games.notes) == ({(date(2027, 1, 14), "", ""): [75, 1234]}, [])


@pytest.mark.parametrize("stray", ['2027-01-14,"75,x', '"2027-01-14,75,x', '2027-01-14,75,"x'])
@pytest.mark.parametrize("later", ["x", 'x"'])
def test_a_stray_quote_is_refused_with_its_line(stray, later):
    rows = ["2027-01-14,75,x"] * 2000
    rows[100], rows[110] = stray, f"2027-01-14,75,{later}"
    with pytest.raises(InputError, match="from line 103 on, where a stray quote"):
        games_in("\n".join(["Export", "date,seconds,comment", *rows]))


def test_a_comment_of_several_lines_is_no_stray_quote():
    games = games_in('date,seconds,comment\n2027-01-14,75,"Good,\nbut hard, too"\n2027-01-14,80,')
    assert list(games.seconds.values()) == [[75, 80]]


def test_a_total_row_and_a_blank_time_are_left_out_with_a_note():
    games = games_in("date,seconds\n2027-01-14,75\n2027-01-14,\nTotal,75")
    assert (list(games.seconds.values()), games.notes) == (
        [[75]],
        ["2 rows could not be read, as '' under seconds."],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header with the columns date and seconds"),
        ("day,time\n1,2", "it has 'day, time'"),
        ("date,seconds\n" + "Jan 2027,60\n" * 3, "cannot be read, as 'Jan 2027' under date"),
        ("date,seconds\n01/02/2027,60", "save them as YYYY-MM-DD"),
        ("event date,puzzle date,seconds", "name the right column just date"),
        ("date,seconds\n" + "2027-01-14,-4\n" * 3, "3 of 3 rows that cannot be read, as '-4'"),
        ('date,seconds\n"' + "x" * 200_000, "is not CSV"),
    ],
    ids=lambda each: each[:20],
)
def test_a_doubtful_export_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        games_in(text)


CELLS = st.one_of(
    st.text("0123456789-/.,: T'\"s٣", max_size=12), st.text(max_size=5), st.dates().map(str)
)


@given(
    st.sampled_from(["date,seconds", "seconds;date;id", ""]),
    st.lists(st.lists(CELLS, max_size=3), max_size=6),
)
def test_any_text_is_read_or_refused(header, rows):
    delimiter = ";" if ";" in header else ","
    with suppress(InputError):
        text = "\n".join([header, *map(delimiter.join, rows)])
        games = games_in(decode(text.encode()))
        assert all(0 < each <= 86_400 for times in games.seconds.values() for each in times)
