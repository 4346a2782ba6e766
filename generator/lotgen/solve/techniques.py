"""Defines the five techniques. Each finds all its cases around the given spots, in one position."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from lotgen.board.masks import Live
from lotgen.solve.table import CandidateSet, Spot, Table

Technique = Literal["one_fit", "only_cover", "shared_cells", "only_owner", "trial"]
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
RANK = {technique: rank for rank, technique in enumerate(TECHNIQUES)}
PLACING = TECHNIQUES[:2]


class Ceiling(NamedTuple):
    """Names the hardest reasoning to try. The waves below it are the same as without it."""

    technique: Technique = "trial"
    depth: int | None = None


class Wave(NamedTuple):
    technique: Technique
    # The techniques in PLACING place these candidates, and the others kill them.
    candidates: Live
    # This many candidates were live before the wave.
    among: int
    depth: int | None = None


def forced(table: Table, live: CandidateSet, spots: Iterable[Spot]) -> CandidateSet:
    """Return the candidates that are alone on a cell: only_cover, or on a number's cell one_fit."""
    on, found = table.on, 0
    for spot in spots:
        covering = on[spot] & live
        if covering.bit_count() == 1:
            found |= covering
    return found


def shared_cells(table: Table, live: CandidateSet, homes: Iterable[Spot]) -> CandidateSet:
    """Return the candidates on a cell that another number takes whichever way it goes."""
    on, found = table.on, 0
    for home in homes:
        if own := on[home] & live:
            # A cell that lies in all of them lies in any one.
            for spot in table.spots[own.bit_length() - 1]:
                if on[spot] & own == own:
                    found |= on[spot] ^ own
    return found & live


def only_owner(table: Table, live: CandidateSet, spots: Iterable[Spot]) -> CandidateSet:
    """Return the candidates that miss a cell which only their number reaches."""
    on, homes, found = table.on, table.homes, 0
    for spot in spots:
        if covering := on[spot] & live:
            own = on[homes[covering.bit_length() - 1]]
            if covering & own == covering:
                found |= own ^ covering
    return found & live
