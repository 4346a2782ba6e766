"""Sums up an argument of several steps: the idea that it starts from, and the one that decides it.

Each names where to look. A trial takes many words, so after one the other is only pointed at.
"""

from collections.abc import Sequence

from lotgen.language.catalogue import Catalogue
from lotgen.solve.hints.hint import Step
from lotgen.solve.hints.naming import Naming
from lotgen.solve.hints.steps_wording import joined


def key_steps(steps: Sequence[Step]) -> tuple[Step, Step]:
    """Return the first step and the last, or in its place a trial, which is harder to find."""
    first, *rest = steps
    trials = [step for step in rest if step.technique == "trial"]
    return first, (trials or rest)[-1]


def cast_of(step: Step) -> list[int | None]:
    """List the numbers that a brief account of the step may name."""
    if step.reason == "no_room":
        return [step.clue, step.rivals[0]]
    return [step.clue]


def outline(language: Catalogue, names: Naming, first: Step, last: Step) -> str:
    start = _start(language, names, first)
    if first.technique == "trial":
        return joined(language, start, _pointer(language, names, last))
    return joined(language, start, _end(language, names, last))


def _start(language: Catalogue, names: Naming, step: Step) -> str:
    number, cell = names.number(step.clue), names.cell(step.cell)
    if step.reason == "always_covers":
        return language.gettext(
            "First, the {number} always covers {cell}.", number=number, cell=cell
        )
    if step.reason == "sole_reach":
        return language.gettext(
            "First, only the {number} can reach {cell}.", number=number, cell=cell
        )
    about = {"number": number, "place": names.place(step.rules_out[0])}
    if step.reason == "no_room":
        return language.gettext(
            "First, the {number} cannot take {place}: that traps the {other}.",
            other=names.number(step.rivals[0]),
            **about,
        )
    return language.gettext(
        "First, the {number} cannot take {place}: that strands {cell}.", cell=cell, **about
    )


def _end(language: Catalogue, names: Naming, step: Step) -> str:
    if step.reason == "no_room":
        return language.gettext(
            "Then a trial leaves the {number} no room.", number=names.number(step.rivals[0])
        )
    about = {"number": names.number(step.clue), "cell": names.cell(step.cell)}
    if step.reason == "always_covers":
        return language.gettext("Last, the {number} always covers {cell}.", **about)
    if step.reason == "sole_reach":
        return language.gettext("Last, only the {number} can reach {cell}.", **about)
    return language.gettext("Then a trial of the {number} strands {cell}.", **about)


def _pointer(language: Catalogue, names: Naming, step: Step) -> str:
    cell = names.cell(step.cell)
    if step.technique == "trial":
        return language.gettext("Another trial fails at {cell}.", cell=cell)
    return language.gettext("Last, ask what covers {cell}.", cell=cell)
