"""Puts the steps of an argument into words, from their fields alone."""

from collections.abc import Sequence
from dataclasses import replace

from lotgen.board.puzzle import Clue, Rect
from lotgen.language.catalogue import Catalogue
from lotgen.solve.hints.hint import Move, Step
from lotgen.solve.hints.naming import Naming

# More numbers than this are summed up, as a list of them is harder to follow than the board.
MOST_NAMED = 3


def joined(language: Catalogue, first: str, second: str) -> str:
    if not (first and second):
        return first or second
    # Translators: Two whole sentences in a row.
    return language.gettext("{sentence} {next_sentence}", sentence=first, next_sentence=second)


def kept_out_by_shape(language: Catalogue, names: Naming, numbers: Sequence[int]) -> str:
    """Return a sentence on the numbers whose shape keeps them from a cell, if there are any."""
    if not numbers:
        return ""
    if len(numbers) >= MOST_NAMED:
        return language.gettext("Some numbers could get there only in the wrong shape.")
    return language.gettext(
        "The {numbers} could get there only in the wrong shape.", numbers=names.numbers(numbers)
    )


def _overlap(rects: Sequence[Rect]) -> Rect:
    """Return the rectangle that lies in all of these, which must share a cell."""
    top, left = max(rect.row for rect in rects), max(rect.col for rect in rects)
    bottom = min(rect.row + rect.height for rect in rects)
    right = min(rect.col + rect.width for rect in rects)
    return Rect(top, left, bottom - top, right - left)


class StepWording:
    def __init__(self, clues: Sequence[Clue], language: Catalogue) -> None:
        self._clues, self._language = clues, language

    def worded(self, step: Step) -> Step:
        if step.reason == "always_covers":
            return replace(step, text=self._always_covers(step))
        if step.reason == "sole_reach":
            return replace(step, text=self._sole_reach(step))
        names = self._naming(step)
        text = joined(self._language, self._trial(step, names), self._dead_end(step, names))
        tried, *forced = step.moves
        moves = (
            replace(tried, text=self._tried(tried, self._naming(step))),
            *(replace(move, text=self._forced(move, self._naming(step))) for move in forced),
        )
        dead_end = self._dead_end(step, self._naming(step))
        return replace(step, text=text, moves=moves, dead_end=dead_end)

    def _naming(self, step: Step) -> Naming:
        cast = [*step.rivals, *step.wrong_shape, *(move.clue for move in step.moves[:2])]
        return Naming(self._clues, self._language, cast)

    def _always_covers(self, step: Step) -> str:
        language, names = self._language, self._naming(step)
        claim = language.ngettext(
            "The {number} has {count} way left, which covers {cell}.",
            "The {number} has {count} ways left, and each covers {cell}.",
            len(step.ways),
            number=names.number(step.clue),
            cell=names.cell(step.cell),
        )
        if len(step.rivals) >= MOST_NAMED:
            return joined(
                language, claim, language.gettext("So no other number can use that cell.")
            )
        loss = language.gettext(
            "That keeps the {numbers} out of that cell.", numbers=names.numbers(step.rivals)
        )
        return joined(language, claim, loss)

    def _sole_reach(self, step: Step) -> str:
        language, names = self._language, self._naming(step)
        about = {"number": names.number(step.clue), "cell": names.cell(step.cell)}
        if not step.rivals:
            claim = language.gettext("Only the {number} can reach {cell}.", **about)
        elif len(step.rivals) < MOST_NAMED:
            claim = language.gettext(
                "Only the {number} can still reach {cell}, as there is no way left for the "
                "{numbers} to get there.",
                numbers=names.numbers(step.rivals),
                **about,
            )
        else:
            claim = language.gettext(
                "Only the {number} can still reach {cell}, as the others have no way left to get "
                "there.",
                **about,
            )
        claim = joined(language, claim, kept_out_by_shape(language, names, step.wrong_shape))
        return joined(language, claim, self._what_is_left(step, names))

    def _what_is_left(self, step: Step, names: Naming) -> str:
        """Say what a number can still do once it must cover the step's cell."""
        language, (first, *others) = self._language, step.ways
        number = names.number(step.clue)
        if not others:
            return language.gettext(
                "So the {number} must take {place}.", number=number, place=names.place(first)
            )
        all_alike = all(way.shape == first.shape for way in others)
        if all_alike and all(rect.shape != first.shape for rect in step.rules_out):
            if first.shape == "tall":
                return language.gettext("So the {number} must stand upright.", number=number)
            if first.shape == "wide":
                return language.gettext("So the {number} must lie flat.", number=number)
            return language.gettext("So the {number} must be a square.", number=number)
        return language.gettext(
            "So the {number} must cover {place}, wherever else it goes.",
            number=number,
            place=names.place(_overlap(step.ways)),
        )

    def _tried(self, move: Move, names: Naming) -> str:
        return self._language.gettext(
            "Suppose the {number} took {place}.",
            number=names.number(move.clue),
            place=names.place(move.rect),
        )

    def _forced(self, move: Move, names: Naming) -> str:
        about = {"number": names.number(move.clue), "place": names.place(move.rect)}
        if move.cell == self._clues[move.clue].cell:
            return self._language.gettext(
                "Then the {number} would have one way left: {place}.", **about
            )
        return self._language.gettext(
            "Then only the {number} could reach {cell}, by taking {place}.",
            cell=names.cell(move.cell),
            **about,
        )

    def _trial(self, step: Step, names: Naming) -> str:
        tried, *forced = step.moves
        if not forced:
            return self._tried(tried, names)
        about = {"number": names.number(tried.clue), "place": names.place(tried.rect)}
        if len(forced) == 1:
            return self._language.gettext(
                "Suppose the {number} took {place}, which forces the {other} into {other_place}.",
                other=names.number(forced[0].clue),
                other_place=names.place(forced[0].rect),
                **about,
            )
        return self._language.ngettext(
            "Suppose the {number} took {place}, and follow the {count} move that this forces.",
            "Suppose the {number} took {place}, and follow the {count} moves that this forces.",
            len(forced),
            **about,
        )

    def _dead_end(self, step: Step, names: Naming) -> str:
        language = self._language
        if step.reason == "no_room":
            return language.ngettext(
                "Then the {number} would have no room: it has {count} way left, which would be "
                "blocked.",
                "Then the {number} would have no room: it has {count} ways left, and each would be "
                "blocked.",
                len(step.ways),
                number=names.number(step.rivals[0]),
            )
        claim = self._unreachable(step, names)
        return joined(language, claim, kept_out_by_shape(language, names, step.wrong_shape))

    def _unreachable(self, step: Step, names: Naming) -> str:
        language = self._language
        cell, moved = names.cell(step.cell), {move.clue for move in step.moves}
        used = [each for each in step.rivals if each in moved]
        blocked = [each for each in step.rivals if each not in moved]
        if len(step.rivals) > MOST_NAMED:
            return language.gettext(
                "Then nothing could cover {cell}: every number that can reach it would be blocked "
                "or used elsewhere.",
                cell=cell,
            )
        if used and blocked:
            return language.gettext(
                "Then nothing could cover {cell}: the {numbers} would be used elsewhere, and the "
                "{others} would be blocked.",
                cell=cell,
                numbers=names.numbers(used),
                others=names.numbers(blocked),
            )
        if used:
            return language.gettext(
                "Then nothing could cover {cell}: only the {numbers} can reach it, and would be "
                "used elsewhere.",
                cell=cell,
                numbers=names.numbers(used),
            )
        return language.gettext(
            "Then nothing could cover {cell}: only the {numbers} can reach it, and would be "
            "blocked.",
            cell=cell,
            numbers=names.numbers(blocked),
        )
