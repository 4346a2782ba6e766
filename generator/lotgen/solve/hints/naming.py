"""Names the numbers, cells and rectangles of one text. Rows and columns count from 1."""

from collections.abc import Iterable, Sequence

from lotgen.board.puzzle import Cell, Clue, Rect
from lotgen.language.catalogue import Catalogue


class Naming:
    """Names a number in full once, and after that with just enough to tell it from the others."""

    def __init__(self, clues: Sequence[Clue], language: Catalogue, cast: Iterable[int]) -> None:
        """Prepare to name the numbers in `cast`, which are all that the text may mention."""
        self._clues, self._language, self._cast = clues, language, cast
        self._named: set[int] = set()

    def number(self, index: int | None) -> str:
        """Name a number and its shape. The article belongs to the sentence around it."""
        assert index is not None, "only hints that have their fields are worded"
        return self._located(index, self._with_shape(self._clues[index]))

    def shapeless_number(self, index: int) -> str:
        """Name a number for a sentence that goes on to say its shape."""
        return self._located(index, self._value(self._clues[index]))

    def _value(self, clue: Clue) -> str:
        # Translators: Stands for a ? in hints. It must fit every sentence in which a digit does.
        return clue.text if clue.area else self._language.gettext("hidden number")

    def _with_shape(self, clue: Clue) -> str:
        value = self._value(clue)
        match clue.shape:
            case "square":
                return self._language.gettext("square {value}", value=value)
            case "tall":
                return self._language.gettext("tall {value}", value=value)
            case "wide":
                return self._language.gettext("wide {value}", value=value)
        return value

    def _located(self, index: int, value: str) -> str:
        clue = self._clues[index]
        row, column = clue.row + 1, clue.col + 1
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
        """Name a list of up to three numbers."""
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
