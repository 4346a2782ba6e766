"""No real times are at hand, so these are made up from a known law."""

import gzip
import json
from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random
from shutil import copytree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotgen import load_profile
from lotgen.editing.results.game import Game, Unread
from lotgen.editing.results.sources import read_games
from lotgen.errors import InputError
from tests.kit.command import ARCHIVE, ROOT, dates_in, process, signed, write

ODD_DAY = "2027-01-19"
# This week rises, and is quick to make.
RISING = """series: lot-lines
every_day: {style: scattered}
days:
  monday: {level: 1, size: 6}
  tuesday: {level: 2, size: 6}
  wednesday: {level: 3, size: 6}
  thursday: {level: 4, size: 7}
  friday: {level: 5, size: 7}
  saturday: {level: 5, size: 8}
  sunday: {level: 5, size: 9}
"""


def games_in(content):
    Path("games").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_games(Path("games")))


def solved(seconds, id="", series="", hints=None):
    return Game("solved", date(2027, 1, 14), series, id, seconds, hints)


def law(work):
    return 6 * (work + 1) ** 0.5


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    (folder / "p.yaml").write_text(RISING)
    places = f"--profile {folder}/p.yaml --out {folder}/archive --key {folder}/key.pem"
    process(f"--date 2027-01-04 --days 21 {places}")
    return folder / "archive"


@pytest.fixture
def works(made, monkeypatch):
    monkeypatch.setenv("LOTGEN_PROFILE", write("p.yaml", RISING))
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
    assert match.keys().isdisjoint(["effort", "between", "band"])
    dial = f"--level {match['level']} --size {match['size']} --day mon --samples 5 --jobs 1 --json"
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
    assert len(report["notes"]) == 3
    assert report["weekdays"]["monday"]["solved_percent"] == 50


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
    assert games_in(text) == [solved(75), solved(1234)]


@pytest.mark.parametrize("stray", ['2027-01-14,"75,x', '"2027-01-14,75,x', '2027-01-14,75,"x'])
@pytest.mark.parametrize("later", ["x", 'x"'])
def test_a_stray_quote_is_refused_with_its_line(stray, later):
    rows = ["2027-01-14,75,x"] * 2000
    rows[100], rows[110] = stray, f"2027-01-14,75,{later}"
    with pytest.raises(InputError, match="from line 103 on, where a stray quote"):
        games_in("\n".join(["Export", "date,seconds,comment", *rows]))


def test_a_comment_of_several_lines_is_no_stray_quote():
    games = games_in('date,seconds,comment\n2027-01-14,75,"Good,\nbut hard, too"\n2027-01-14,80,')
    assert games == [solved(75), solved(80)]


def test_a_total_row_and_a_blank_time_are_left_out_with_a_note():
    games = games_in("date,seconds\n2027-01-14,75\n2027-01-14,\nTotal,75")
    assert games == [solved(75), Unread("'' under seconds"), Unread("'Total' under date")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hello", "no header with the columns date and seconds"),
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
        games = [each for each in games_in(text) if isinstance(each, Game)]
        assert all(0 < each.seconds <= 86_400 for each in games)


ID = "0123456789abcdef"
SCORE = "outcome=solved&seconds=75&placements=14&hints=1"
QUERY = f"lotgen=finish&series=s&date=2027-01-14&id={ID}&{SCORE}"
RECORD = {"series": "s", "date": "2027-01-14", "id": ID, "seconds": 75, "hints": 1}
NGINX = (
    '192.0.2.1 - - [14/Jan/2027:09:00:00 +0000] "GET /lotgen/ping.txt?{} HTTP/1.1" 200 0 "-" "x"\n'
)
FORMS = {
    "nginx": NGINX.format(QUERY),
    "a collector's own query": NGINX.format(f"site=7&{QUERY}"),
    "sorted by a cache": NGINX.format("&".join(sorted(QUERY.split("&")))),
    "S3": f'79a5 b [14/Jan/2027:09:00:00 +0000] 192.0.2.1 - 3E57 WEBSITE.GET.OBJECT lotgen/ping.txt "GET /lotgen/ping.txt?{QUERY} HTTP/1.1" 200 - - 0',  # noqa: E501
    "CloudFront": f"#Version: 1.0\n#Fields: date time\n2027-01-14\t09:00:00\tGET\t/lotgen/ping.txt\t200\t-\t{QUERY}\t-\tHit",  # noqa: E501
    "a log in JSON": json.dumps({"uri": f"/ping.txt?{QUERY}"}).replace("&", "\\u0026"),
    "a log that was cut short": "\0" * 99 + NGINX.format(QUERY),
    "a late first record": "some line\n" * 99 + QUERY,
    "JSON Lines": json.dumps(RECORD) + '\n{"date": "2027-01-14", "status": 200}\n',
    "CSV": f"series,date,id,seconds,Hints used\ns,2027-01-14,{ID},75,1.0",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_is_found_in_any_form_of_file(form):
    text = FORMS[form]
    for content in (text, gzip.compress(text.encode()), text.lstrip("\0").encode("utf-16")):
        assert games_in(content) == [solved(75, ID, "s", 1)]


def test_a_request_cannot_pass_a_log_off_as_an_export():
    line = NGINX.format("x").replace('"x"', "a date,b date,seconds,\xff")
    assert games_in((line * 60 + NGINX.format(QUERY)).encode("latin-1")) == [solved(75, ID, "s", 1)]


@pytest.mark.parametrize(
    "change",
    [
        *(f"seconds={each}" for each in ("nan", "inf", "-1", "1e9", "", "%00")),
        *("date=2027-02-30", "hints=-1", "hints=" + "9" * 5000, "id=<b>", "outcome=won"),
        "lotgen=other",
    ],
    ids=lambda each: each[:20],
)
def test_a_record_that_makes_no_sense_is_unread(change):
    (game,) = games_in(NGINX.format(f"{QUERY}&{change}"))
    assert isinstance(game, Unread)


def test_broken_json_is_unread():
    games = games_in('{"seconds": ' + "[" * 100_000 + '\n{"lotgen": 1}\n{"seconds": 3, "da')
    assert list(map(type, games)) == [Unread] * 3


def test_a_damaged_gzip_file_is_named():
    with pytest.raises(InputError, match="games is a damaged gzip file"):
        games_in(gzip.compress(FORMS["nginx"].encode())[:-9])


def log(works, players, play):
    """Write a log. `play` turns a day and a player's time into an outcome and its time, or None."""
    random, queries = Random(2), []
    for day, work in works.items():
        puzzle = f"series=lot-lines&date={day}&id={signed(ARCHIVE / f'{day}.json')['id']}"
        for player in range(players):
            queries.append(f"lotgen=start&{puzzle}")
            end = play(day, law(work) * random.lognormvariate(0, 0.5), random)
            if end:
                score = f"outcome={end[0]}&seconds={end[1]:.0f}&hints={int(player % 4 == 0)}"
                queries.append(f"lotgen=finish&{puzzle}&{score}")
    return write("access.log", "".join(map(NGINX.format, queries)))


def usual(_day, seconds, random):
    return None if random.random() < 0.15 else ("solved", seconds)


def test_a_log_with_no_hard_day_names_none(lotgen, works):
    report = lotgen(f"tune --results {log(works, 200, usual)} --json").json()
    assert (report["out_of_line"], report["changes"], report["notes"]) == ([], [], [])
    assert [day["started"] for day in report["days"]] == [200] * 21
    for weekday in report["weekdays"].values():
        assert weekday["started"] == 600
        assert weekday["solved_percent"] == pytest.approx(85, abs=5)
        assert weekday["hinted_percent"] == pytest.approx(25, abs=3)


@pytest.mark.parametrize("end", [None, ("ended", 20)])
def test_a_day_that_few_solve_is_out_of_line_though_those_few_were_quick(lotgen, works, end):
    def play(day, seconds, random):
        return end if day == ODD_DAY and random.random() < 0.7 else usual(day, seconds, random)

    (found,) = lotgen(f"tune --results {log(works, 100, play)} --json").json()["out_of_line"]
    assert (found["date"], found["cause"]) == (ODD_DAY, "few_solve")
    assert found["solved_percent"] == pytest.approx(25, abs=10)


def test_slow_players_who_leave_do_not_make_a_day_look_short(lotgen, works):
    day, true = ODD_DAY, law(works[ODD_DAY])

    def impatient(_day, seconds, random):
        patience = true * random.lognormvariate(0.2, 0.5)
        return ("solved", seconds) if seconds < patience else ("ended", patience)

    def silent(most):
        return lambda _day, seconds, _: ("solved", seconds) if seconds < most * true else None

    def time(play, players=2000):
        (found,) = lotgen(f"tune --results {log({day: works[day]}, players, play)} --json").json()[
            "days"
        ]
        return found["median_seconds"] / true, found["median_is_least"]

    assert time(impatient) == (pytest.approx(1, abs=0.05), False)
    assert time(silent(1.2), 21_000) == (pytest.approx(1, abs=0.03), False)
    assert time(silent(0.8))[1]


@pytest.mark.parametrize(
    ("play", "way"),
    [
        (lambda seconds, random: ("solved", seconds) if random.random() < 0.3 else None, "easier"),
        (lambda seconds, _: ("solved", 2 * seconds), "easier"),
        (lambda seconds, _: ("solved", seconds / 3), "harder"),
    ],
)
def test_a_weekday_that_is_off_gets_a_line_that_moves_it(lotgen, works, play, way):
    def on_thursdays(day, seconds, random):
        is_thursday = date.fromisoformat(day).weekday() == 3
        return play(seconds, random) if is_thursday else ("solved", seconds)

    out = lotgen(f"tune --results {log(works, 100, on_thursdays)}").out
    assert (out.count("- Make "), f"Make Thursday {way}" in out) == (1, True)
    pasted = out[out.index("\nfrom:") :].split("\n\n")[0]
    before, after = (
        load_profile(write("new.yaml", text)).usual_plan("thursday", date.max).limits.work
        for text in (RISING, RISING + pasted)
    )
    assert after > before if way == "harder" else after < before


def test_several_files_add_up_and_each_counts_once(lotgen, works):
    lines = Path(log(works, 5, usual)).read_text().splitlines(keepends=True)
    whole = lotgen("tune --results access.log --json").json()
    Path("old.gz").write_bytes(gzip.compress("".join(lines[:101]).encode()))
    write("new", "".join(lines[101:]) + NGINX.format("lotgen=junk"))
    files = f"--results old.gz --results new --results ./new --results {write('empty', '')}"
    parts = lotgen(f"tune {files} --json").json()
    notes = ["1 record in new made no sense, as 'lotgen=junk'.", "empty holds no game."]
    assert parts == whole | {"notes": notes}
