"""`lotgen print` makes a book, a booklet or a newspaper's slots."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from lotgen.base import disk
from lotgen.base.extras import require_extra
from lotgen.base.text import counted
from lotgen.commands import options, pack_checks, picked, saving, slots
from lotgen.commands.inputs import language_of
from lotgen.editing import lessons
from lotgen.editing.front_matter import read_front_matter
from lotgen.files.day import Day
from lotgen.render import binding, book, booklet, template
from lotgen.render.paper import Size, paper

BOOKLET_PAPER, BOOK_PAPER = "a4", "6x9in"

font_option = options.path_option(
    "--font", metavar="FILE", help="A TrueType or OpenType font to try before any other."
)


class _Look(NamedTuple):
    """Holds the options that a book and a booklet share."""

    paper: Size
    per_page: int | None
    layout: template.Template
    font: Path | None


def require_typst(purpose: str) -> None:
    """Refuse to go on without the editor extra. Call this before importing `render.pdf`."""
    require_extra("editor", purpose, "typst", "pypdf", "PIL")


def _show_template(context: click.Context, _option: click.Parameter, kind: Any) -> None:
    if kind:
        click.echo(template.shipped(kind).source.encode(), nl=False)
        context.exit()


@click.command("print")
@click.argument("source", metavar="[PACK.json]", type=Path, required=False)
@options.first_date
@options.days(1)
@options.path_option(
    "-o",
    "--output",
    metavar="FILE.pdf",
    required=True,
    help=f"The PDF to write. With {slots.DATE} in it, each slot is a .pdf, .svg or .png.",
)
@click.option("--slot", metavar="SIZE", help="A newspaper's slot for each day, such as 80x120mm.")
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
@options.path_option(
    "--book",
    "book_file",
    metavar="FILE.yaml",
    help="The book's author, publisher, isbn, copyright and introduction.",
)
@options.path_option("--template", "layout", metavar="FILE.typ", help="A Typst layout of your own.")
@click.option(
    "--show-template",
    type=click.Choice(["book", "booklet", "slot"]),
    is_eager=True,
    expose_value=False,
    callback=_show_template,
    help="Print our layout, to copy and restyle.",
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
    slot: str | None,
    per_page: str | None,
    paper_name: str | None,
    book_file: Path | None,
    layout: Path | None,
    font: Path | None,
    jobs: int,
) -> None:
    """Set a booklet of days, a newspaper's slots, or a book's interior from a pack.

    Days that are set for paper become printed picks, so the site gets the same boards.
    """
    if slot and (source or per_page or paper_name):
        raise click.UsageError("--slot sets days, and goes with no pack, --per-page or --paper")
    if source and (options.is_given("first") or options.is_given("days")):
        raise click.UsageError(
            "--date and --days choose stored days, so they do not go with a pack"
        )
    if book_file and not source:
        raise click.UsageError("--book describes a book, so it needs a pack: give PACK.json")
    require_typst("lotgen print")

    def layout_for(kind: template.Kind) -> template.Template:
        return template.own(layout) if layout else template.shipped(kind)

    def look_for(kind: template.Kind, usual_paper: str) -> _Look:
        count = int(per_page) if per_page else None
        return _Look(paper(paper_name or usual_paper), count, layout_for(kind), font)

    if slot:
        slot_look = slots.SlotLook(paper(slot), layout_for("slot"), font)
        slots.print_slots(setting, setting.dates(first, days), slot_look, output, jobs)
    elif source:
        look = look_for("book", BOOK_PAPER)
        front = read_front_matter(book_file) if book_file else book.FrontMatter()
        saving.check_file(output, ".pdf", [source])
        _print_book(setting, _book_of(setting, source, front, jobs), look, output)
    else:
        look, dates = look_for("booklet", BOOKLET_PAPER), setting.dates(first, days)
        saving.check_file(output, ".pdf", map(str, dates))
        disk.write(output, picked.drawn(setting, dates, partial(_booklet, setting, look), jobs))
        setting.console.say(f"Wrote {output}: {counted(len(dates), 'puzzle')}, with the answers.")


def _book_of(
    setting: options.Setting, source: Path, front: book.FrontMatter, jobs: int
) -> book.Book:
    pack = pack_checks.proved(setting, source, jobs)
    language = language_of(pack.language, setting)
    sections = lessons.sections_of(pack.puzzles, language)
    in_book = [entry.puzzle for section in sections for entry in section.entries]
    if in_book != [each.puzzle() for each in pack.puzzles]:
        setting.console.say("Its labels overlap, so the book's numbers are not the pack's.")
    return book.Book(pack.title, front, lessons.first_lesson(language), sections, language)


def _print_book(setting: options.Setting, content: book.Book, look: _Look, output: Path) -> None:
    from lotgen.render import pdf

    def typeset(batch: binding.Batch) -> bytes:
        return pdf.typeset(pdf.Document(look.layout, batch, content.language, look.font))

    def measure(batch: binding.Batch) -> Any:
        # A publisher's layout may leave the measuring of text to ours.
        layout = look.layout if "<measures>" in look.layout.source else template.shipped("book")
        return pdf.measures(pdf.Document(layout, batch, content.language, look.font))

    typesetter = binding.Typesetter(lambda batch: pdf.page_count(typeset(batch)), measure)
    batches = binding.batches(content, look.paper, look.per_page, typesetter)
    data = pdf.joined(list(map(typeset, batches)))
    pages = pdf.page_count(data)
    disk.write(output, data)
    say = setting.console.say
    say(f"Wrote {output}: {counted(len(content.entries), 'puzzle')} on {counted(pages, 'page')}.")
    if pages < binding.FEWEST_PAGES:
        say(f"Print-on-demand services usually want {binding.FEWEST_PAGES} pages or more.")
    if pages % 2:
        say("Print-on-demand services want an even number of pages.")


def _booklet(setting: options.Setting, look: _Look, days: list[Day]) -> bytes:
    from lotgen.render import pdf

    sheets = [
        booklet.Sheet(day.date, day.grade.label, day.author, day.puzzle(), day.solution)
        for day in days
    ]
    language = language_of(days[-1].language, setting)
    data = booklet.booklet_data(days[-1].title, sheets, look.paper, look.per_page, language)
    return pdf.typeset(pdf.Document(look.layout, data, language, look.font))
