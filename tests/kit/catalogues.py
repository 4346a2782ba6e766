"""The English that the code says. `python -m tests.kit.catalogues` brings the .po files up to it.

New entries are left empty in the translations; those that the code no longer says are dropped.
"""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from lotgen.language.reader import LANGUAGES, SHIPPED

PACKAGE = SHIPPED.parents[1]
_CALLS = {"gettext": None, "ngettext": (1, 2)}
_NOTE = "Translators:"
_HEADINGS = {
    "en": "# All that players of lotgen read. Copy this file and change the msgstr lines.",
    "de": "# German for lotgen. It is model-translated.",
    "es": "# Spanish for lotgen. It is model-translated.",
    "fr": "# French for lotgen. It is model-translated.",
    "ja": "# Japanese for lotgen. It is model-translated.",
}


def said():
    """Each entry's English, with the file that says it and any notes for translators."""
    kinds = [("**.py", "python"), ("**.js", "javascript")]
    found = extract_from_dir(PACKAGE, kinds, None, _CALLS, [_NOTE], None, True)
    return [(english, file, notes) for file, _, english, notes, _ in found]


def read(name):
    with (SHIPPED / f"{name}.po").open("rb") as file:
        return read_po(file)


def updated(name):
    old = read(name) if (SHIPPED / f"{name}.po").exists() else Catalog(name)
    new = Catalog(name, header_comment=_HEADINGS[name], fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for english, file, notes in said():
        kept = old.get(english)
        text = english if name == "en" else kept and kept.string
        new.add(english, text, [(file, None)], auto_comments=notes)
    return new


def save(catalogue):
    name = catalogue.locale_identifier
    # Babel's own header holds the time of writing, and placeholders for people's names.
    header = {
        "Project-Id-Version": "lotgen",
        "Language": name,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": catalogue.plural_forms,
    }
    lines = [
        _HEADINGS[name],
        'msgid ""',
        'msgstr ""',
        *(f'"{k}: {v}\\n"' for k, v in header.items()),
    ]
    with (SHIPPED / f"{name}.po").open("wb") as file:
        file.write("\n".join([*lines, "", ""]).encode())
        write_po(file, catalogue, width=100, omit_header=True, include_lineno=False)


if __name__ == "__main__":
    for language in LANGUAGES:
        save(updated(language))
