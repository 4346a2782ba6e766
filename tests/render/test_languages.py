"""Every word in a book, a booklet and a slot comes from the catalogue."""

import re
from pathlib import Path
from xml.etree import ElementTree

from tests.kit import boards, catalogues, pdfs
from tests.kit.command import write
from tests.kit.packs import PROFILE

PIN = f"dates: {{2027-01-04: {{puzzle: '{boards.WORKED}', author: Ω}}}}\n"


def all_that_is_printed(lotgen, language):
    write("p.yaml", f"{PROFILE.replace('Levels', 'Ψ')}{PIN}language: {language}")
    write("book.yaml", "introduction: Ω")
    for line in [
        "pack --count 2 --level 2-3 -o pack.json",
        "print pack.json -o book.pdf --book book.yaml",
        "--date 2027-01-04 --days 2",
        "print --date 2027-01-04 --days 2 -o days.pdf",
        "convert 2027-01-04 --to pdf --answer -o answer.pdf",
        "print --date 2027-01-05 --slot 80x120mm -o slot.pdf",
        "convert 2027-01-04 --to svg -o day.svg",
        "convert pack.json --number 2 --to svg -o level.svg",
        f"convert {boards.WORKED} --to svg -o bare.svg",
        f"convert {boards.WORKED} --to svg --answer -o answer.svg",
    ]:
        lotgen(f"{line} --profile p.yaml")
    texts = [text for path in sorted(Path().glob("*.pdf")) for text in pdfs.texts(path)]
    texts += [
        " ".join(ElementTree.parse(path).getroot().itertext()) for path in Path().glob("*.svg")
    ]
    return " ".join(texts)


def test_in_japanese_no_latin_letter_is_left(lotgen):
    pdfs.need_japanese_font()
    text = all_that_is_printed(lotgen, "ja")
    assert re.findall("[A-Za-z]+", text) == []
    text = text.replace(" ", "")
    assert all(
        words in text for words in ("目次", "全2問", "手がかり", "2027年1月4日月曜日", "かんたん")
    )


def test_in_german(lotgen):
    text = all_that_is_printed(lotgen, "de")
    for words in ("Lösung auf Seite", "2 Shikaku-Rätsel", "· von Ω", "Montag, 4. Januar"):
        assert words in text


def test_an_editors_wording_is_printed(lotgen):
    english = (catalogues.SHIPPED / "en.po").read_text(encoding="utf-8")
    write("own.po", re.sub(r'(msgstr (?:""\n)?")Cut the grid', r"\1Carve the plot", english))
    assert all_that_is_printed(lotgen, "own.po").count("Carve the plot") == 3
