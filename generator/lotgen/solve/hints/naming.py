"""How one text names numbers, cells and rectangles. Rows and columns count from 1."""

from collections.abc import Iterable, Sequence

from lotgen.board.puzzle import Cell, Clue, Rect
from lotgen.language.catalogue import Catalogue


class Naming:
    """A number is named in full once. After that, with as little as tells it from the others."""

    def __init__(self, clues: Sequence[Clue], language: Catalogue, cast: Iterable[int]) -> None:
        """The cast is every number that the text may name."""
        self._clues, self._language, self._cast = clues, language, cast
        self._named: set[int] = set()

    def number(self, index: int | None) -> str:
        """Without an article, which belongs to the sentence."""
        assert index is not None, "only hints that have their fields are worded"
        clue = self._clues[index]
        value, row, column = clue.text, clue.row + 1, clue.col + 1
        if index not in self._named:
            self._named.add(index)
            # Translators: Fills {number} in hints. The sentence around it gives the article.
            return self._language.gettext(
                "{value} in {cell}", value=value, cell=self.cell(clue.cell)
            )
        others = (self._clues[each] for each in self._cast if each != index)
        twins = [other for other in others if other.area == clue.area]
        if not twins:
            return value
        if all(twin.row != clue.row for twin in twins):
            return self._language.gettext("{value} in row {row}", value=value, row=row)
        return self._language.gettext("{value} in column {column}", value=value, column=column)

    def numbers(self, indexes: Sequence[int]) -> str:
        """One, two or three."""
        names = [self.number(each) for each in indexes]
        if len(names) == 3:
            first, second, third = names
            # Translators: Fills {numbers}, after the article of the first number.
            return self._language.gettext(
                "{first}, the {second} and the {third}", first=first, second=second, third=third
            )
        if len(names) == 2:
            # Translators: Fills {numbers}, after the article of the first number.
            return self._language.gettext(
                "{first} and the {second}", first=names[0], second=names[1]
            )
        return names[0]

    def cell(self, cell: Cell) -> str:
        return self._language.gettext(
            "row {row}, column {column}", row=cell.row + 1, column=cell.col + 1
        )

    def place(self, rect: Rect) -> str:
        top, left = rect.row + 1, rect.col + 1
        ends = {"bottom": rect.row + rect.height, "right": rect.col + rect.width}
        if rect.height == rect.width == 1:
            return self.cell(Cell(rect.row, rect.col))
        if rect.height == 1:
            return self._language.gettext(
                "row {row}, columns {left}–{right}", row=top, left=left, **ends
            )
        if rect.width == 1:
            return self._language.gettext(
                "column {column}, rows {top}–{bottom}", column=left, top=top, **ends
            )
        return self._language.gettext(
            "rows {top}–{bottom}, columns {left}–{right}", top=top, left=left, **ends
        )
