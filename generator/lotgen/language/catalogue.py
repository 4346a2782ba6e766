"""Holds a language's words. As usual with gettext, the English in the code is the key."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py

# Every plural rule repeats within this many counts.
_SAMPLE_COUNTS = range(200)


@dataclass(frozen=True)
class Catalogue:
    """Holds one language's translations as plain data, so that they can be sent to a worker."""

    # This is the language's tag as in HTML, such as en, de or pt-BR.
    tag: str = "en"
    # These map the English, or its singular, to the translation, or to its plural forms.
    entries: Mapping[str, str] = field(default_factory=dict, repr=False)
    plurals: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    # This C expression, from the Plural-Forms header, gives the form for a count n.
    plural_rule: str = "n != 1"
    # These tell the file's author what is missing or unused.
    warnings: tuple[str, ...] = ()
    # This is the English of each entry that a catalogue of one's own lacks.
    missing: tuple[str, ...] = field(default=(), repr=False)

    def gettext(self, english: str, /, **values: object) -> str:
        """Translate a text. It must be a literal, as the catalogues are extracted from code."""
        return self.entries.get(english, english).format_map(values)

    def ngettext(self, one: str, several: str, count: int, /, **values: object) -> str:
        """Translate a text in the form that fits the count, which also fills {count}."""
        if forms := self.plurals.get(one):
            form = forms[plural_form(self.plural_rule)(count)]
        else:
            form = one if count == 1 else several
        return form.format(count=count, **values)

    def date(self, day: datetime.date, length: str = "full") -> str:
        """Word a date. The length is full, long, medium, short or a CLDR pattern."""
        from babel.dates import format_date  # Babel is slow to load, so it is imported late.

        return format_date(day, length, self.tag.replace("-", "_"))


ENGLISH = Catalogue()


@cache
def plural_form(rule: str) -> Callable[[int], int]:
    """Compile a plural rule. Raise ValueError unless it is one that gettext allows."""
    return c2py(rule)


def forms_by_count(rule: str) -> list[int]:
    """List the form that each count takes, as far as is needed to know the whole rule."""
    return list(map(plural_form(rule), _SAMPLE_COUNTS))
