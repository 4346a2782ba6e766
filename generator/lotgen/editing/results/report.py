"""Gathers all that `tune --results` says, as a report for people and as plain data for `--json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import exp
from pathlib import Path
from statistics import median, median_low
from typing import Any, NamedTuple

from lotgen.base.text import counted
from lotgen.editing.report import Item, Report, ReportSection, ReportTable, sections
from lotgen.editing.results.fit import LEAST_DAYS, Fit, Match, fitted, well_played
from lotgen.editing.results.outliers import Outlier, outliers
from lotgen.editing.results.retuning import Change, Dial, changes, dial_for
from lotgen.editing.results.tally import LEAST_GAMES, Play, by_weekday, tallied
from lotgen.profile.loader import Profile
from lotgen.series.archive import Archive

# These are offered when no time is asked for, as far as the days played span them.
ROUND_TIMES = (30, 60, 120, 180, 300, 480, 600, 900, 1200, 1800)
_MOST_OUTLIERS, _LATEST_DAYS = 10, 14
_COLUMNS = ("began", "solved", "took hints", "time", "level", "work")
_LEGEND = (
    "Hints are of the solved games. Time is the median of all who began, in minutes and seconds, "
    "so that it does not look short when slow players leave: a game that was given up counts as "
    "longer than it lasted (Kaplan-Meier), and one that never ended as slower than any that was "
    'solved. Where too many left to tell, it says "over". Level and work are medians.'
)


class Wanted(NamedTuple):
    """Holds the level, size and work that go with a wanted time."""

    seconds: float
    dial: Dial
    match: Match


@dataclass(frozen=True)
class Results:
    name: str
    days: Sequence[Play]
    week: Mapping[str, Play]
    # The changes are offered from this date on.
    start: date
    changes: Sequence[Change]
    outliers: Sequence[Outlier]
    fit: Fit | None
    matches: Sequence[Wanted]
    notes: Sequence[str]


def results_of(
    paths: Sequence[Path], archive: Archive, profile: Profile, start: date, wanted: Sequence[float]
) -> Results:
    played, notes = tallied(paths, archive)
    days, week = [Play([day]) for day in played], by_weekday(played)
    fit, matches = fitted(days), []
    if fit and fit.predicts:
        spanned = [seconds for seconds in ROUND_TIMES if fit.match(seconds).seen]
        usual = round(median(day.seconds for day in well_played(days)))
        for seconds in wanted or spanned or [usual]:
            match = fit.match(seconds)
            matches.append(Wanted(seconds, dial_for(match.work, played), match))
    name = str(paths[0]) if len(paths) == 1 else counted(len(paths), "file")
    retuned = changes(week, profile, start)
    return Results(name, days, week, start, retuned, outliers(days), fit, matches, notes)


def json_of(results: Results) -> dict[str, Any]:
    fit = results.fit
    return {
        "games": sum(day.solved for day in results.days),
        "weekdays": {
            weekday: {"days": len(play.days), **_figures(play)}
            for weekday, play in results.week.items()
        },
        "days": list(map(_day_json, results.days)),
        "changes": [
            {"weekday": each.weekday, "make": each.way, "entry": each.dial and each.dial.entry}
            for each in results.changes
        ],
        "out_of_line": [
            _day_json(each.play)
            | {
                "cause": each.cause,
                "usual_seconds": each.usual_seconds,
                "usual_solved_percent": round(each.usual_percent, 1),
            }
            for each in results.outliers
        ],
        "fit": fit
        and {
            "days": fit.days,
            "predicts": fit.predicts,
            "explained_percent": round(100 * fit.line.explained),
            "exponent": round(fit.line.slope, 3),
        },
        "matches": list(map(_match_json, results.matches)),
        "notes": list(results.notes),
    }


def _day_json(play: Play) -> dict[str, Any]:
    return {"date": play.days[0].date.isoformat(), **_figures(play)}


def _figures(play: Play) -> dict[str, Any]:
    hinted = play.hinted_percent
    return {
        "started": play.started,
        "games": play.solved,
        "solved_percent": round(play.solved_percent, 1),
        "hinted_percent": None if hinted is None else round(hinted, 1),
        "median_seconds": play.time and play.time.seconds,
        "median_is_least": bool(play.time and play.time.is_least),
        "level": median_low(day.level for day in play.days),
        "work": median(day.work for day in play.days),
        "effort": median(day.effort for day in play.days),
    }


def _match_json(wanted: Wanted) -> dict[str, Any]:
    return {
        "seconds": wanted.seconds,
        "level": wanted.dial.level,
        "size": "{}x{}".format(*wanted.dial.size),
        "work": wanted.match.work,
        "work_between": wanted.match.between,
        "work_band": wanted.match.band,
        "seen": wanted.match.seen,
    }


def report_of(results: Results) -> Report:
    weekdays = [
        [weekday.title(), f"{len(play.days):,}", *_cells(play)]
        for weekday, play in results.week.items()
    ]
    latest = [
        [f"{day.days[0].date:%a} {day.days[0].date}", *_cells(day)]
        for day in results.days[-_LATEST_DAYS:]
    ]
    return Report(
        f"{results.name}: {_lead(results)}",
        [
            ReportTable("Each weekday", [("day", "days", *_COLUMNS), *weekdays]),
            ReportTable("The latest days", [("date", *_COLUMNS), *latest]),
        ],
        _LEGEND,
        [
            *_changes(results),
            *sections(
                ("Out of line", _out_of_line(results)),
                ("Work and time", _prediction(results)),
                ("For a wanted time", list(map(_match, results.matches))),
                ("Notes", results.notes),
            ),
        ],
    )


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _lead(results: Results) -> str:
    if not results.days:
        return "no game on a stored day"
    whole = Play([day.days[0] for day in results.days])
    return (
        f"{counted(whole.started, 'game')} begun on {counted(len(whole.days), 'day')}, and "
        f"{whole.solved:,} solved ({whole.solved_percent:.0f}%)"
    )


def _cells(play: Play) -> list[str]:
    figures, hinted = _figures(play), play.hinted_percent
    return [
        f"{play.started:,}",
        f"{play.solved:,} ({play.solved_percent:.0f}%)",
        "-" if hinted is None else f"{hinted:.0f}%",
        _time(play) + (" (too few games)" if 0 < play.solved < LEAST_GAMES else ""),
        f"{figures['level']}",
        f"{figures['work']:.0f}",
    ]


def _time(play: Play) -> str:
    if play.time is None:
        return "-"
    return f"over {clock(play.seconds)}" if play.time.is_least else clock(play.seconds)


def _changes(results: Results) -> list[ReportSection]:
    if not results.changes:
        return []
    items = [Item(_change(each, results.week)) for each in results.changes]
    lines = [f"    {each.weekday}: {each.dial.entry}" for each in results.changes if each.dial]
    if not lines:
        return [ReportSection("What to change", items)]
    items.append(
        Item(f"Paste this into the profile, and try `lotgen tune --date {results.start}`.")
    )
    pasted = "\n".join(["from:", f"  {results.start}:", *lines])
    return [ReportSection("What to change", items, pasted)]


def _change(change: Change, week: Mapping[str, Play]) -> str:
    play = week[change.weekday]
    if change.against:
        other = f"{change.against.title()} takes {_time(week[change.against])}"
        why = f"it takes {_time(play)}, and {other}"
    else:
        why = f"only {play.solved_percent:.0f}% of those who begin it solve it"
    no_dial = "" if change.dial else " No level or size next to its own suits that day's entry."
    return f"Make {change.weekday.title()} {change.way}: {why}.{no_dial}"


def _out_of_line(results: Results) -> list[str]:
    lines = list(map(_outlier, results.outliers[:_MOST_OUTLIERS]))
    if len(results.outliers) > _MOST_OUTLIERS:
        lines.append(f"And {len(results.outliers) - _MOST_OUTLIERS:,} more, which --json lists.")
    if results.fit and not lines:
        return ["No day stands out from its weekday."]
    return lines


def _outlier(outlier: Outlier) -> str:
    play, (day,) = outlier.play, outlier.play.days
    if outlier.cause == "time":
        usual = clock(outlier.usual_seconds or 0)
        found = f"took {_time(play)}, where {day.date:%A}s usually take {usual}"
    else:
        found = (
            f"was solved by {play.solved_percent:.0f}%, where {outlier.usual_percent:.0f}% is usual"
        )
    facts = f"level {day.level}, work {day.work}, {counted(play.started, 'game')}"
    return f"{day.date:%A} {day.date} {found} ({facts})."


def _prediction(results: Results) -> list[str]:
    fit = results.fit
    if fit is None:
        return [
            f"There are too few games to say: it takes {LEAST_DAYS} days of different work with "
            f"{LEAST_GAMES} solved games each, and there are {len(well_played(results.days))}."
        ]
    share = f"{100 * fit.line.explained:.0f}% of the differences between {fit.days:,} days' times"
    if not fit.predicts:
        return [f"Work does not predict time here, so no level is offered. It explains {share}."]
    return [
        f"Work explains {share}. Twice the work takes {2**fit.line.slope:.2f} times as long, and a "
        f"typical day is {100 * (exp(fit.scatter) - 1):.0f}% off that line.",
    ]


def _match(wanted: Wanted) -> str:
    work, between, band, seen = wanted.match
    return (
        f"For {clock(wanted.seconds)}, use `{wanted.dial.entry}`. That time goes with work {work} "
        f"(95% sure: {between[0]} to {between[1]}); to come closer, add "
        f"`work: [{band[0]}, {band[1]}]`."
        + ("" if seen else " No such day was played, so this is a guess.")
    )
