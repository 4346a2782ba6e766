import datetime
import re
from itertools import chain
from pathlib import Path

import pytest

from lotgen import load_profile, make_day
from lotgen.errors import InputError
from lotgen.language.catalogue import ENGLISH
from lotgen.language.reader import LANGUAGES, SHIPPED, read_language, shipped
from tests.kit import catalogues
from tests.kit.command import write

MONDAY = datetime.date(2027, 1, 4)
TEMPLATE = (SHIPPED / "en.po").read_text(encoding="utf-8")


def own(text):
    return read_language(write("own.po", text), Path())


def reworded(old, new):
    assert f'msgstr "{old}"' in TEMPLATE
    return TEMPLATE.replace(f'msgstr "{old}"', f'msgstr "{new}"')


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_shipped_catalogue_has_just_what_the_code_says(name):
    """If this fails, run `python -m tests.kit.catalogues` and translate the empty entries."""
    listed = {message.id for message in catalogues.read(name) if message.id}
    assert listed == {english for english, _, _ in catalogues.said()}
    assert read_language(f"{name}.po", SHIPPED).warnings == ()


def test_the_english_catalogue_says_what_the_code_does():
    assert all(each.string == each.id for each in catalogues.read("en") if each.id)


@pytest.mark.parametrize(
    ("name", "label", "date"),
    [
        ("en", "Easy", "Monday, January 4, 2027"),
        ("de", "Leicht", "Montag, 4. Januar 2027"),
        ("es", "Fácil", "lunes, 4 de enero de 2027"),
        ("fr", "Facile", "lundi 4 janvier 2027"),
        ("ja", "かんたん", "2027年1月4日月曜日"),
    ],
)
def test_a_language_changes_the_words_and_never_the_puzzle(name, label, date):
    profile = load_profile(write("p.yaml", f"extends: daily\nlanguage: {name}"))
    day, english = make_day(profile, MONDAY), make_day(load_profile(), MONDAY)
    assert (day["language"], day["grade"]["label"], day["id"]) == (name, label, english["id"])
    assert profile.language.date(MONDAY) == date


def test_a_label_of_the_editors_own_stands_as_written():
    text = "extends: daily\nlanguage: de\ndays: {monday: {label: Gemütlich}}"
    assert make_day(load_profile(write("p.yaml", text)), MONDAY)["grade"]["label"] == "Gemütlich"


def test_a_catalogue_lies_beside_its_profile_and_can_reword_english():
    Path("desk").mkdir()
    write("desk/ours.po", reworded("Easy", "Gentle"))
    profile = load_profile(write("desk/p.yaml", "extends: daily\nlanguage: ours.po"))
    day = make_day(profile, MONDAY)
    assert (day["language"], day["grade"]["label"]) == ("en", "Gentle")
    assert profile.language.warnings == ()


@pytest.mark.parametrize(
    "entry", ["", 'msgid "Easy"\nmsgstr ""', '#, fuzzy\nmsgid "Easy"\nmsgstr "X"']
)
def test_a_missing_entry_stays_english_with_a_warning(entry):
    header = 'msgid ""\nmsgstr "Language: pt_BR\\n"\n\nmsgid "Hard"\nmsgstr "Difícil"\n\n'
    language = own(header + entry)
    assert (language.tag, language.gettext("Hard")) == ("pt-BR", "Difícil")
    assert language.gettext("Easy") == "Easy"
    assert "own.po: entries that are missing" in language.warnings[0]
    assert ["Easy" in language.missing, "Hard" in language.missing] == [True, False]
    assert own(TEMPLATE).missing == ()


@pytest.mark.parametrize(
    ("header", "tag", "month"),
    [
        ("sr@latin", "sr-Latn", "januar"),
        ("sr_RS@latin", "sr-Latn-RS", "januar"),
        ("sr", "sr", "јануар"),
        ("uz@cyrillic", "uz-Cyrl", "январ"),
        ("de_DE@euro", "de-DE", "Januar"),
        ("pl@latin", "pl-Latn", "stycznia"),
    ],
)
def test_dates_are_in_the_script_that_the_header_names(header, tag, month):
    language = own(TEMPLATE.replace("Language: en", f"Language: {header}"))
    assert language.tag == tag
    assert month in language.date(MONDAY)


def test_a_language_with_one_form_needs_only_its_header_changed():
    language = own(TEMPLATE.replace("nplurals=2; plural=(n != 1)", "nplurals=1; plural=0"))
    assert language.ngettext("{count} hint", "{count} hints", 3) == "3 hint"
    assert language.warnings == ()
    with pytest.raises(InputError, match="one form has `nplurals=1; plural=0;`"):
        own(TEMPLATE.replace("nplurals=2", "nplurals=1"))


def test_an_edited_msgid_is_pointed_out():
    language = own(TEMPLATE.replace('msgid "Easy"', 'msgid "Gentle"'))
    assert ["'Easy'" in language.warnings[0], "'Gentle'" in language.warnings[1]] == [True, True]


@pytest.mark.parametrize("wrong", ["{level}", "{0}", "{}", "{", "{a.b}", "%s", "%(x)s", "｛x｝"])
def test_a_wrong_placeholder_is_an_error_that_names_it(wrong):
    with pytest.raises(InputError, match=r"own\.po, line \d+: ") as caught:
        own(reworded("Easy", f"Easy {wrong}"))
    assert f"{wrong} is not a placeholder of 'Easy'" in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Easy: Leicht", "line 1: this is not valid in a .po file"),
        ('msgid ""\nmsgstr "Language: klingon\\n"', "Language, 'klingon', is not a known code"),
        ('msgid ""\nmsgstr "Language: be@latin\\n"', "no dates for its Language, be-Latn"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n;\\n"', "Plural-Forms"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=exit();\\n"', "Plural-Forms"),
    ],
)
def test_a_broken_catalogue_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        own(text)


@pytest.mark.parametrize(
    ("value", "cause"),
    [("xx", "expected en, de, es, fr, ja or a .po file"), ("x.po", "no catalogue file")],
)
def test_an_unknown_language_names_its_line(value, cause):
    with pytest.raises(InputError, match=f"p.yaml.*2.*language.*{cause}"):
        load_profile(write("p.yaml", f"extends: daily\nlanguage: {value}"))


def test_a_language_may_be_named_in_full():
    assert read_language("Deutsch", Path()) is shipped("de")
    assert read_language("EN", Path()) is ENGLISH
    assert read_language("Français", Path()) is shipped("fr")


def test_french_and_spanish_have_their_own_punctuation():
    def texts(name):
        language = shipped(name)
        return [*language.entries.values(), *chain(*language.plurals.values())]

    for text in texts("fr"):
        assert not re.search("'|[^\u00a0][:;?!»]|«[^\u00a0]", text), text
    for text in texts("es"):
        sentences = text.replace("«?»", "")
        assert [sentences.count(mark) for mark in "¿¡"] == [sentences.count(mark) for mark in "?!"]
