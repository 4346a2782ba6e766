"""The five techniques. Each finds all its cases around the given spots, in one position."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from lotgen.board.masks import Live
from lotgen.solve.table import Spot, Table, Ways

Technique = Literal["one_fit", "only_cover", "shared_cells", "only_owner", "trial"]
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
RANK = {technique: rank for rank, technique in enumerate(TECHNIQUES)}
PLACING = TECHNIQUES[:2]


class Ceiling(NamedTuple):
    """The hardest reasoning to try. Waves below it are the same as without it."""

    technique: Technique = "trial"
    depth: int | None = None


class Wave(NamedTuple):
    technique: Technique
    # Placed by the techniques in PLACING, killed by the others.
    candidates: Live
    # How many candidates were live before it.
    among: int
    depth: int | None = None


def forced(table: Table, live: Ways, spots: Iterable[Spot]) -> Ways:
    """only_cover: the candidates that are alone on a cell. On a number's cell this is one_fit."""
    on, found = table.on, 0
    for spot in spots:
        ways = on[spot] & live
        if ways.bit_count() == 1:
            found |= ways
    return found


def trespassers(table: Table, live: Ways, homes: Iterable[Spot]) -> Ways:
    """shared_cells: the candidates on a cell that another number takes whichever way it goes."""
    on, found = table.on, 0
    for home in homes:
        if own := on[home] & live:
            # A cell that lies in all of them lies in any one.
            for spot in table.spots[own.bit_length() - 1]:
                if on[spot] & own == own:
                    found |= on[spot] ^ own
    return found & live


def shirkers(table: Table, live: Ways, spots: Iterable[Spot]) -> Ways:
    """only_owner: the candidates that miss a cell which only their number reaches."""
    on, homes, found = table.on, table.homes, 0
    for spot in spots:
        if ways := on[spot] & live:
            own = on[homes[ways.bit_length() - 1]]
            if ways & own == ways:
                found |= own ^ ways
    return found & live
