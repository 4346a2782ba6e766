"""Defines single deductions. A wave applies all its technique's cases, but a hint tells a few."""

from itertools import islice, pairwise
from typing import NamedTuple

from lotgen.board.masks import Candidate, Live, OneCell, Owner, each_cell, first, union
from lotgen.solve.techniques import Technique
from lotgen.solve.trial import Round, rounds


class Case(NamedTuple):
    technique: Technique
    # The subject is a cell, or for a trial a candidate.
    subject: OneCell | Candidate
    # The owner is the number that takes the cell, or whose candidate is tried.
    owner: Owner


class Refutation(NamedTuple):
    """Says why a trial fails, with only the forced rectangles that matter."""

    forces: Live
    # These are the cells that force those rectangles, and then the cell that fails.
    cells: list[OneCell]


def targets(case: Case, live: Live) -> Live:
    """Return what the case kills, if it holds."""
    technique, subject, owner = case
    if technique == "shared_cells":
        return [each for each in live if each & subject and not each & owner]
    if technique == "only_owner":
        return [each for each in live if each & owner and not each & subject]
    return [subject] if subject in live else []


def objections(case: Case, live: Live) -> Live:
    """Return the candidates that must be dead before a case about a cell holds.

    The two techniques mirror each other. A number surely covers a cell once its candidates that
    miss the cell are dead, and those are what only_owner would kill. The converse holds too.
    """
    converse: Technique = "only_owner" if case.technique == "shared_cells" else "shared_cells"
    return targets(Case(converse, case.subject, case.owner), live)


def holds(case: Case, live: Live, deepest: int) -> bool:
    if case.technique != "trial":
        return not objections(case, live)
    trial = islice(rounds(case.subject, live, union(live)), deepest + 1)
    return any(failing for _, _, failing in trial)


def refute(candidate: Candidate, live: Live) -> Refutation:
    """Return the shortest account of a trial that fails."""
    *earlier, (placed, _, failing) = history = list(rounds(candidate, live, union(live)))
    if sum(placed) == union(placed):  # A sum differs from a union just when masks overlap.
        endings = [(history, cell) for cell in each_cell(failing)]
    else:
        # Two forced rectangles overlap: place one, and the cell that forced the other is lost.
        lone = earlier[-1][1]
        endings = [
            ([*earlier, ([one], 0, 0)], first(other & lone))
            for one in placed
            for other in placed
            if one & other and one != other
        ]
    accounts = [_account(steps, cell, live) for steps, cell in endings]
    return min(accounts, key=lambda account: len(account.forces))


def _account(history: list[Round], lost: OneCell, live: Live) -> Refutation:
    """Walk back from the lost cell, keeping the forced rectangles that block a candidate on it."""
    tried = history[0][0][0]
    order = [
        (rect, first(rect & lone))
        for (_, lone, _), (placed, _, _) in pairwise(history)
        for rect in placed
    ]
    kept: set[Candidate] = set()
    waiting = [(0, lost)]
    while waiting:
        survivor, cell = waiting.pop()
        for rival in live:
            if rival & cell and rival != survivor and not rival & tried:
                # The earliest blocker was placed before the survivor was forced.
                blocker = next(step for step in order if step[0] & rival)
                if blocker[0] not in kept:
                    kept.add(blocker[0])
                    waiting.append(blocker)
    steps = [step for step in order if step[0] in kept]
    return Refutation([rect for rect, _ in steps], [*(cell for _, cell in steps), lost])
