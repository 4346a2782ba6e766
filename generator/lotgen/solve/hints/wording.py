"""Puts a hint into words, from its fields alone: what is forced, then why nothing else works.

Each sentence is whole, so that a translation can order it freely. In English the longest come to
at most 50 words together.
"""

from collections.abc import Sequence
from dataclasses import replace

from lotgen.board.puzzle import Clue
from lotgen.language.catalogue import Catalogue
from lotgen.solve.hints.hint import Hint, Step
from lotgen.solve.hints.naming import Naming
from lotgen.solve.hints.outline import cast_of, key_steps, outline
from lotgen.solve.hints.steps_wording import MOST_NAMED, StepWording, joined, kept_out_by_shape


class Wording:
    def __init__(self, clues: Sequence[Clue], language: Catalogue) -> None:
        self._clues, self._language = clues, language
        self._steps = StepWording(clues, language)

    def worded(self, hint: Hint) -> Hint:
        """Return the hint with all of its texts written afresh."""
        if not hint.because:
            return replace(hint, text=self._plain(hint, self._naming()))
        return replace(
            hint,
            text=self._argued(hint),
            because=tuple(map(self._steps.worded, hint.because)),
            conclusion=self._conclusion(hint, self._naming()),
        )

    def _naming(self, *cast: int | None) -> Naming:
        return Naming(self._clues, self._language, [each for each in cast if each is not None])

    def _plain(self, hint: Hint, names: Naming) -> str:
        language = self._language
        if hint.clue in hint.wrong_shape:
            others = self._blocked if hint.reason == "blocked" else self._hemmed_in
            return joined(language, self._by_shape(hint, names), others(hint, names))
        number = names.number(hint.clue)
        if hint.reason == "single":
            return language.gettext("The {number} is a rectangle all by itself.", number=number)
        about = {"number": number, "place": names.place(hint.rect)}
        if hint.reason == "sole_cover":
            claim = language.gettext(
                "Ask what can cover {cell}: only the {number}, taking {place}.",
                cell=names.cell(hint.cell),
                **about,
            )
            claim = joined(language, claim, kept_out_by_shape(language, names, hint.wrong_shape))
            return joined(language, claim, self._kept_away(hint, names))
        if hint.reason == "blocked":
            claim = language.gettext("The {number} has one way left: {place}.", **about)
            return joined(language, claim, self._blocked(hint, names))
        if hint.reason == "prime":
            claim = language.gettext(
                "The {number} is prime, so it is a straight line, and only one fits: {place}.",
                **about,
            )
        else:
            claim = language.gettext("The {number} fits only one way: {place}.", **about)
        return joined(language, claim, self._hemmed_in(hint, names))

    def _by_shape(self, hint: Hint, names: Naming) -> str:
        """Give the claim for a number that would have other candidates without its shape."""
        language, (clue,) = self._language, hint.wrong_shape
        about = {"number": names.shapeless_number(clue), "place": names.place(hint.rect)}
        if hint.rect.shape == "tall":
            return language.gettext(
                "The {number} must be tall, and only one tall rectangle fits: {place}.", **about
            )
        if hint.rect.shape == "wide":
            return language.gettext(
                "The {number} must be wide, and only one wide rectangle fits: {place}.", **about
            )
        return language.gettext(
            "The {number} must be a square, and only one square fits: {place}.", **about
        )

    def _hemmed_in(self, hint: Hint, names: Naming) -> str:
        language = self._language
        if len(hint.hemmed_by) > 1 or self._is_hidden(hint):
            return language.gettext("Any other would run off the board or take in another number.")
        if not hint.hemmed_by:
            return language.gettext("Any other would run off the board.")
        return language.gettext(
            "Any other would run off the board or take in the {number}.",
            number=names.number(hint.hemmed_by[0]),
        )

    def _is_hidden(self, hint: Hint) -> bool:
        """Tell whether the number is hidden. Any number may stop it, so `hemmed_by` lists none."""
        return hint.clue is not None and self._clues[hint.clue].area is None

    def _blocked(self, hint: Hint, names: Naming) -> str:
        language = self._language
        hemmed_in = hint.hemmed_by or self._is_hidden(hint)
        if len(hint.blockers) > 1:
            if hemmed_in:
                return language.gettext(
                    "Any other would run into a drawn rectangle, another number or the edge."
                )
            return language.gettext("Any other would run into a drawn rectangle or the edge.")
        number = names.number(hint.blockers[0])
        if hemmed_in:
            return language.gettext(
                "Any other would run into the rectangle of the {number}, another number or the "
                "edge.",
                number=number,
            )
        return language.gettext(
            "Any other would run into the rectangle of the {number} or the edge.", number=number
        )

    def _kept_away(self, hint: Hint, names: Naming) -> str:
        language = self._language
        if not hint.rivals and hint.wrong_shape:
            return ""
        if not hint.rivals:
            return language.gettext(
                "Every other number is too far away, or has something in its way."
            )
        if len(hint.rivals) >= MOST_NAMED:
            return language.gettext("What is already drawn keeps the other numbers away.")
        return language.gettext(
            "What is already drawn keeps the {numbers} away.", numbers=names.numbers(hint.rivals)
        )

    def _conclusion(self, hint: Hint, names: Naming) -> str:
        about = {"number": names.number(hint.clue), "place": names.place(hint.rect)}
        if hint.reason == "last_way":
            return self._language.gettext("That leaves the {number} one way: {place}.", **about)
        claim = self._language.gettext(
            "That leaves one way to cover {cell}: the {number} takes {place}.",
            cell=names.cell(hint.cell),
            **about,
        )
        others = kept_out_by_shape(self._language, names, hint.wrong_shape)
        return joined(self._language, claim, others)

    def _argued(self, hint: Hint) -> str:
        if len(hint.because) > 1:
            return self._outlined(hint)
        language, (step,) = self._language, hint.because
        names = self._naming(hint.clue, *cast_of(step))
        if hint.reason == "last_way":
            claim = self._one_way(hint, names)
        else:
            claim = language.gettext(
                "Only one rectangle works for {cell}: the {number} taking {place}.",
                cell=names.cell(hint.cell),
                number=names.number(hint.clue),
                place=names.place(hint.rect),
            )
        return joined(language, claim, self._one_step(step, hint, names))

    def _outlined(self, hint: Hint) -> str:
        """Word a long argument by two of its steps, from which a player can find the rest."""
        language = self._language
        first, last = key_steps(hint.because)
        names = self._naming(hint.clue, *cast_of(first), *cast_of(last))
        if hint.reason == "last_way":
            claim = self._one_way(hint, names)
        else:
            claim = language.gettext(
                "To cover {cell}, the {number} must take {place}.",
                cell=names.cell(hint.cell),
                number=names.number(hint.clue),
                place=names.place(hint.rect),
            )
        return joined(language, claim, outline(language, names, first, last))

    def _one_way(self, hint: Hint, names: Naming) -> str:
        return self._language.gettext(
            "The {number} has only one way that works: {place}.",
            number=names.number(hint.clue),
            place=names.place(hint.rect),
        )

    def _one_step(self, step: Step, hint: Hint, names: Naming) -> str:
        language, cell = self._language, names.cell(step.cell)
        if step.reason == "always_covers" and step.clue == hint.clue:
            return language.gettext(
                "No other number can get there without {cell}, which the {number} covers "
                "whichever way it goes.",
                cell=cell,
                number=names.number(step.clue),
            )
        if step.reason == "always_covers":
            return language.gettext(
                "Any other would take {cell}, which the {number} covers whichever way it goes.",
                cell=cell,
                number=names.number(step.clue),
            )
        if step.reason == "sole_reach" and step.clue == hint.clue:
            return language.gettext(
                "Any other would miss {cell}, which no other number can reach.", cell=cell
            )
        if step.reason == "sole_reach":
            return language.gettext(
                "The {number} cannot get there: it must cover {cell}, which only it can reach.",
                number=names.number(step.clue),
                cell=cell,
            )
        return self._one_trial(step, names)

    def _one_trial(self, step: Step, names: Naming) -> str:
        language = self._language
        about = {"number": names.number(step.clue), "place": names.place(step.rules_out[0])}
        if step.reason == "no_room":
            about["other"] = names.number(step.rivals[0])
            if step.forces:
                return language.gettext(
                    "If the {number} took {place} instead, forced moves would leave the {other} "
                    "no room.",
                    **about,
                )
            return language.gettext(
                "If the {number} took {place} instead, the {other} would have no room.", **about
            )
        about["cell"] = names.cell(step.cell)
        if step.forces:
            return language.gettext(
                "If the {number} took {place} instead, forced moves would cut every number off "
                "from {cell}.",
                **about,
            )
        return language.gettext(
            "If the {number} took {place} instead, it would cut every other number off from "
            "{cell}.",
            **about,
        )
