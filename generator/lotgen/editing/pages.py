"""Writes a report as a self-contained page, with charts in SVG. It needs the editor extra."""

import io

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lotgen.editing.markup import filled
from lotgen.editing.report import Report

# Two profiles get these colours. Their lines and fills differ too, for those who cannot tell them.
COLOURS = ("#1f4e79", "#b3541e")


def page(template: str, title: str, report: Report, **values: object) -> str:
    return filled(template, title=title, report=report, **values)


def chart(title: str, width: float, height: float) -> Axes:
    """Start a chart, sized in inches. A user's text must stay out, as it could be read as TeX."""
    axes = Figure(figsize=(width, height), layout="constrained").subplots()
    axes.set_title(title, loc="left", fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    return axes


def svg_of(axes: Axes) -> str:
    output, figure = io.StringIO(), axes.get_figure(root=True)
    assert figure
    with rc_context({"svg.hashsalt": "lotgen", "svg.fonttype": "none"}):
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(output, format="svg", metadata=unsigned)
    text = output.getvalue()
    return text[text.index("<svg") :]
