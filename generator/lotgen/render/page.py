"""A page as plain data, which `pdf` and `svg` write out.

Lengths are in points, with y downwards. A tone is a grey, from 0 for black to 1 for white.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Align = Literal["left", "centre", "right"]


class Style(NamedTuple):
    size: float
    bold: bool = False
    tone: float = 0


@dataclass(frozen=True)
class Words:
    """One line of text. y is its baseline, and x its left end, middle or right end."""

    x: float
    y: float
    text: str
    style: Style
    align: Align = "left"


@dataclass(frozen=True)
class Stroke:
    """A rectangle's outline. With no width or no height, it is a line."""

    x: float
    y: float
    width: float
    height: float
    weight: float
    tone: float = 0
    # The radius of its corners.
    radius: float = 0


@dataclass(frozen=True)
class Shade:
    x: float
    y: float
    width: float
    height: float
    tone: float


Mark = Words | Stroke | Shade


@dataclass(frozen=True)
class Block:
    """Marks that hang from the origin, and the height that they take up."""

    parts: tuple["Mark | Block", ...] = ()
    height: float = 0
    # Moving a block only notes how far, as a book moves each of its many marks several times.
    right: float = 0
    down: float = 0

    def moved(self, right: float, down: float = 0) -> "Block":
        return Block((self,), self.height + down, right, down)

    def marks(self, right: float = 0, down: float = 0) -> Iterator[Mark]:
        right, down = right + self.right, down + self.down
        for part in self.parts:
            if isinstance(part, Block):
                yield from part.marks(right, down)
            else:
                yield replace(part, x=part.x + right, y=part.y + down)


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    content: Block


def gap(height: float) -> Block:
    return Block((), height)


def rule(width: float, weight: float, tone: float = 0) -> Block:
    return Block((Stroke(0, weight / 2, width, 0, weight, tone),), weight)


def together(blocks: Iterable[Block]) -> Block:
    """All from the same origin."""
    parts = tuple(blocks)
    return Block(parts, max((block.height for block in parts), default=0))


def stacked(*blocks: Block) -> Block:
    """Each under the last."""
    placed = [gap(0)]
    for block in blocks:
        placed.append(block.moved(0, placed[-1].height))
    return together(placed)
