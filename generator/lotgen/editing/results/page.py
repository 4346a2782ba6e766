"""Writes the page of `tune --results --html`, which adds a chart to the report."""

from lotgen.editing.pages import COLOURS, chart, page, svg_of
from lotgen.editing.results.fit import well_played
from lotgen.editing.results.report import Results, report_of


def results_page(title: str, results: Results) -> str:
    axes, days = chart("Each day's median minutes, by work", 4.2, 3), well_played(results.days)
    minutes = [day.seconds / 60 for day in days]
    played = [day.days[0].work for day in days]
    axes.plot(played, minutes, "o", color=COLOURS[0], alpha=0.5, markersize=4)
    fit = results.fit
    if fit and fit.predicts:
        works = range(fit.seen[0], fit.seen[1] + 1, fit.seen[1] // 200 + 1)
        axes.plot(works, [fit.seconds(each) / 60 for each in works], color=COLOURS[1])
    axes.set_ylim(bottom=0)
    return page("results.html", title, report_of(results), chart=svg_of(axes) if days else "")
