"""`lotgen print`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lotgen.base import disk
from lotgen.base.extras import require_extra
from lotgen.base.text import counted
from lotgen.commands import options, pack_checks, saving
from lotgen.commands.inputs import approve_drawn, language_of, stored_days
from lotgen.files.day import Day
from lotgen.render import book, booklet
from lotgen.render.paper import Size, paper

if TYPE_CHECKING:
    from lotgen.render.typesetter import Typesetter

BOOKLET_PAPER, BOOK_PAPER = "a4", "6x9in"

font_option = options.path_option(
    "--font", metavar="FILE", help="A TrueType or OpenType font to try before any other."
)


def typesetter_with(font: Path | None, purpose: str) -> "Typesetter":
    """Whatever needs the editor extra is imported only after this."""
    require_extra("editor", purpose, "reportlab", "matplotlib", "uharfbuzz", "bidi", "fontTools")
    from lotgen.render.typesetter import Typesetter

    return Typesetter(font)


@click.command("print")
@click.argument("source", metavar="[PACK.json]", type=Path, required=False)
@options.first_date
@options.days(1)
@options.path_option("-o", "--output", metavar="FILE.pdf", required=True, help="The PDF to write.")
@click.option(
    "--per-page",
    type=click.Choice(["1", "2", "4", "6"]),
    help="Boards to a page. Default: to suit their size.",
)
@click.option(
    "--paper",
    "paper_name",
    metavar="SIZE",
    help=f"a4, a5, letter, or any size such as 148x210mm. Default: {BOOKLET_PAPER}, and "
    f"{BOOK_PAPER} for a book.",
)
@font_option
@options.jobs
@options.shared
def command(
    setting: options.Setting,
    source: Path | None,
    first: str,
    days: int,
    output: Path,
    per_page: str | None,
    paper_name: str | None,
    font: Path | None,
    jobs: int,
) -> None:
    """Make a PDF: a booklet of stored days, or a book's interior from a pack."""
    if source and (options.is_given("first") or options.is_given("days")):
        raise click.UsageError(
            "--date and --days choose stored days, so they do not go with a pack"
        )
    size = paper(paper_name or (BOOK_PAPER if source else BOOKLET_PAPER))
    typesetter = typesetter_with(font, "lotgen print")
    dates = [] if source else setting.dates(first, days)
    saving.check_file(output, ".pdf", [source] if source else map(str, dates))
    stored = stored_days(setting, dates) if dates else []
    boards = int(per_page) if per_page else None
    if source:
        data, about = _book(setting, source, jobs, size, boards, typesetter)
    else:
        data, about = _booklet(setting, stored, size, boards, typesetter)
    disk.write(output, data)
    setting.console.say(f"Wrote {output}: {about}")
    if stored:
        approve_drawn(setting, stored)


def _book(
    setting: options.Setting,
    source: Path,
    jobs: int,
    size: Size,
    per_page: int | None,
    typesetter: "Typesetter",
) -> tuple[bytes, str]:
    from lotgen.render import pdf

    content = pack_checks.proved(setting, source, jobs)
    labelled = [(each.grade.label, each.puzzle(), each.solution) for each in content.puzzles]
    sections, language = book.sections_of(labelled), language_of(content.language, setting)
    pages = book.pages(
        book.Book(content.title, sections, size, language, typesetter.measure, per_page)
    )
    about = f"{counted(len(labelled), 'puzzle')} on {len(pages):,} pages."
    in_book = [level.puzzle for section in sections for level in section.levels]
    if in_book != [puzzle for _, puzzle, _ in labelled]:
        about += "\nIts labels overlap in effort, so the book's numbers are not the pack's."
    if len(pages) < book.FEWEST_PAGES:
        about += f"\nPrint-on-demand services usually want {book.FEWEST_PAGES} pages or more."
    return pdf.write(pages, typesetter, content.title, language.tag), about


def _booklet(
    setting: options.Setting,
    stored: list[Day],
    size: Size,
    per_page: int | None,
    typesetter: "Typesetter",
) -> tuple[bytes, str]:
    from lotgen.render import pdf

    sheets = [
        booklet.Sheet(day.date, day.grade.label, day.author, day.puzzle(), day.solution)
        for day in stored
    ]
    title, language = stored[-1].title, language_of(stored[-1].language, setting)
    whole = booklet.Booklet(title, sheets, size, language, typesetter.measure)
    data = pdf.write(booklet.pages(whole, per_page), typesetter, title, language.tag, whole.period)
    return data, f"{counted(len(stored), 'puzzle')}, with the answers."
