"""Finds a language by its name or file, and checks a .po file against the English one."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from lotgen.base.text import plain, quoted, read_named
from lotgen.errors import InputError
from lotgen.language.catalogue import ENGLISH, Catalogue, forms_by_count

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

SHIPPED = Path(__file__).parent / "catalogues"
LANGUAGES = ("en", "de", "es", "fr", "ja")
MAX_CATALOGUE_MEGABYTES = 1
_MOST_SHOWN = 3

_NAMES = {
    "english": "en",
    "german": "de",
    "deutsch": "de",
    "spanish": "es",
    "español": "es",
    "french": "fr",
    "français": "fr",
    "japanese": "ja",
    "日本語": "ja",
}
_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl", "arabic": "Arab", "devanagari": "Deva"}
# This matches anything that is a placeholder or was meant as one, in the usual notations.
_PLACEHOLDER = re.compile(r"[{｛][^{}｛｝]*[}｝]|[{}｛｝]|%(?:\(\w+\)|\d\$)?[sd]\b")
_FORM_COUNT = re.compile(r"nplurals\s*=\s*(\d+)")
_PLURAL_FORM = re.compile(r'(?m)^msgstr\[(\d+)\].*(?:\n".*)*')


def read_language(source: str, folder: Path) -> Catalogue:
    """Read a shipped language by its name, or a catalogue file by its path from the folder."""
    name = plain(source).strip().lower()
    name = _NAMES.get(name, name)
    if name in LANGUAGES:
        return shipped(name)
    path = folder / os.path.expanduser(source.strip())  # noqa: PTH111 - Path's raises on ~nobody
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a long name
        return _own(path)
    if path.suffix or "/" in source:
        raise InputError(f"there is no catalogue file {path}")
    raise InputError(
        f"unknown language {quoted(source)}; expected {', '.join(LANGUAGES)} or a .po file"
    )


@cache
def shipped(name: str) -> Catalogue:
    """Read one of lotgen's own catalogues, which needs no check."""
    if name == ENGLISH.tag:
        return ENGLISH
    parsed = _parsed(SHIPPED / f"{name}.po")
    return _catalogue(parsed, [each for each in parsed if each.id and _is_done(each)])


def _own(path: Path) -> Catalogue:
    """Read a user's catalogue, and check it against the English one."""
    if path.suffix.lower() == ".mo":
        raise InputError(f"{path} is a compiled catalogue: give the .po file that it was made from")
    parsed, english = _parsed(path), _parsed(SHIPPED / "en.po")
    known = [each for each in parsed if each.id and _source(each, english) and _is_done(each)]
    for message in known:
        _check_placeholders(message, english, path)
    done = set(map(_key, known))
    missing = tuple(_key(each) for each in english if each.id and _key(each) not in done)
    warnings = tuple(f"{path}: {each}" for each in _warnings(parsed, known, missing, english))
    catalogue = replace(_catalogue(parsed, known), warnings=warnings, missing=missing)
    _check_script(catalogue.tag, path)
    return catalogue


def _parsed(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    text = read_named(path, MAX_CATALOGUE_MEGABYTES)
    try:
        parsed = read_po(
            StringIO(_without_spare_forms(text)), ignore_obsolete=True, abort_invalid=True
        )
    except PoFileError as error:
        raise InputError(
            f"{path}, line {error.lineno + 1}: this is not valid in a .po file: "
            f"{quoted(str(error.line).strip())}"
        ) from None
    except (ValueError, IndexError, LookupError) as error:
        raise InputError(f"{path} is not a valid .po file: {error}") from None
    if parsed.locale_identifier and parsed.locale is None:
        raise InputError(
            f"{path}: its Language, {quoted(parsed.locale_identifier)}, is not a known code "
            "such as fr or pt_BR"
        )
    try:
        fitting = set(forms_by_count(parsed.plural_expr)) <= set(range(parsed.num_plurals))
    except (ValueError, ZeroDivisionError):
        fitting = False
    if not fitting:
        raise InputError(
            f"{path}: in its Plural-Forms header, plural= must give a form below nplurals for "
            "every count. A language with one form has `nplurals=1; plural=0;`"
        )
    return parsed


def _without_spare_forms(text: str) -> str:
    """Blank the plural forms that the header's nplurals leaves no room for.

    A translator who starts from the English file and sets nplurals=1 has a spare msgstr[1] in every
    plural entry, which Babel would refuse. Line breaks stay, so that errors name the right line.
    """
    count = _FORM_COUNT.search(text)
    if not count:
        return text
    return _PLURAL_FORM.sub(
        lambda form: form[0] if int(form[1]) < int(count[1]) else "\n" * form[0].count("\n"), text
    )


def _catalogue(parsed: "Catalog", done: "list[Message]") -> Catalogue:
    return Catalogue(
        tag=_tag(parsed),
        entries={_key(each): _forms(each)[0] for each in done if not each.pluralizable},
        plurals={_key(each): _forms(each) for each in done if each.pluralizable},
        plural_rule=parsed.plural_expr,
    )


def _tag(parsed: "Catalog") -> str:
    """Give the Language header as a tag. gettext names a script after an @, as in sr@latin."""
    locale = parsed.locale
    if locale is None:
        return ENGLISH.tag
    _, _, modifier = (parsed.locale_identifier or "").partition("@")
    script = _SCRIPTS.get(modifier.lower(), locale.script)
    return "-".join(filter(None, (locale.language, script, locale.territory)))


def _check_script(tag: str, path: Path) -> None:
    """Refuse a language whose dates would come in another script than the one that it names."""
    from babel import localedata
    from babel.core import get_global

    language, *rest = tag.split("-")
    usual = get_global("likely_subtags").get(language, "").split("_")
    for script in _SCRIPTS.values():
        has_dates = script in usual or localedata.exists(f"{language}_{script}")
        if script in rest and not has_dates:
            raise InputError(f"{path}: there are no dates for its Language, {tag}, in that script")


def _key(message: "Message") -> str:
    return message.id if isinstance(message.id, str) else message.id[0]


def _forms(message: "Message") -> tuple[str, ...]:
    text = message.string or ""
    return (text,) if isinstance(text, str) else tuple(text)


def _is_done(message: "Message") -> bool:
    """Tell whether an entry is translated. A fuzzy one is only a tool's guess, so it is not."""
    return not message.fuzzy and all(form.strip() for form in _forms(message))


def _source(message: "Message", english: "Catalog") -> "Message | None":
    source = english.get(_key(message))
    return source if source and source.pluralizable == message.pluralizable else None


def _placeholders(*texts: str) -> list[str]:
    return list(dict.fromkeys(_PLACEHOLDER.findall(" ".join(texts))))


def _check_placeholders(message: "Message", english: "Catalog", path: Path) -> None:
    allowed = _placeholders(*_forms(english[_key(message)]))
    for each in _placeholders(*_forms(message)):
        if each not in allowed:
            raise InputError(
                f"{path}, line {message.lineno}: {each} is not a placeholder of "
                f"{quoted(_key(message), 60)}, which has {', '.join(allowed) or 'none'}"
            )


def _warnings(
    parsed: "Catalog", known: "list[Message]", missing: Sequence[str], english: "Catalog"
) -> Iterator[str]:
    if missing:
        yield f"entries that are missing, empty or fuzzy stay in English: {_some(missing)}"
    unknown = [_key(each) for each in parsed if each.id and not _source(each, english)]
    if unknown:
        yield f"entries whose msgid lotgen does not have are not used: {_some(unknown)}"
    for message in known:
        used = _placeholders(*_forms(message))
        for each in _placeholders(*_forms(english[_key(message)])):
            if each not in used:
                yield f"line {message.lineno} leaves out {each} of {quoted(_key(message), 60)}"


def _some(entries: Sequence[str]) -> str:
    rest = f" and {len(entries) - _MOST_SHOWN} more" if len(entries) > _MOST_SHOWN else ""
    return ", ".join(quoted(each, 60) for each in entries[:_MOST_SHOWN]) + rest
