"""`lotgen convert` writes a puzzle in another form, or draws it."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from lotgen.base import disk
from lotgen.board.puzzle import Puzzle, Solution
from lotgen.commands import options, picked, saving
from lotgen.commands.inputs import language_of, stored_date, text_of
from lotgen.commands.printing import font_option, require_typst
from lotgen.editing.solving import Origin
from lotgen.errors import InputError, LotgenError
from lotgen.formats.caption import caption_of
from lotgen.formats.reader import MAX_LINES, Entry, read_entries
from lotgen.formats.writers import ONE_LINE, WRITERS
from lotgen.render import drawing, paper, phrases, svg, template
from lotgen.solve.count import count, wrong_sum

PICTURES = ("svg", "pdf")


class _Look(NamedTuple):
    """Holds the options that only a picture has."""

    width: paper.Length | None
    answer: bool
    no_caption: bool
    font: Path | None


@click.command("convert")
@click.argument("source", metavar="INPUT")
@click.option(
    "--to", "form", required=True, type=click.Choice([*WRITERS, *PICTURES], case_sensitive=False)
)
@click.option(
    "--number", type=click.IntRange(1, MAX_LINES), metavar="N", help="Which puzzle, of several."
)
@click.option("--width", metavar="LENGTH", help="A picture's exact width, such as 80mm or 3in.")
@click.option("--answer", is_flag=True, help="Draw the solution.")
@click.option("--no-caption", is_flag=True, help="Draw the board alone.")
@font_option
@options.path_option("-o", "--output", metavar="FILE", help="Default: standard output.")
@options.shared
def command(
    setting: options.Setting,
    source: str,
    form: str,
    number: int | None,
    width: str | None,
    answer: bool,
    no_caption: bool,
    font: Path | None,
    output: Path | None,
) -> None:
    """Print a puzzle in another form, or draw it or its answer for a page.

    INPUT is a file, a link or game ID, a stored date, or - for standard input.
    """
    look = _Look(None if width is None else paper.length(width), answer, no_caption, font)
    _check_call(form, look, source, output)
    day = stored_date(source, setting) if form in PICTURES else None

    def converted(text: str) -> bytes:
        return _converted(setting, source, text, form, number, look)

    if day:
        data = picked.drawn(setting, [day], lambda days: converted(days[0].model_dump_json()))
    else:
        data = converted(_text(source, setting))
    if output is None:
        # It is written as bytes, since SVG is UTF-8 whatever the terminal is.
        click.echo(data, nl=False)
    elif not setting.console.failures:
        disk.write(output, data)
        setting.console.say(f"Wrote {output}")
    if setting.console.failures:
        raise SystemExit(InputError.exit_code)


def _text(source: str, setting: options.Setting) -> str:
    try:
        return text_of(source, setting)
    except InputError as error:
        raise InputError(f"{Origin(source)}: {error}") from None


def _converted(
    setting: options.Setting, source: str, text: str, form: str, number: int | None, look: _Look
) -> bytes:
    """Write each chosen puzzle. Among lines of text, one that fails costs only itself."""
    try:
        entries = _chosen(text, form, number)
    except InputError as error:
        raise InputError(f"{Origin(source)}: {error}") from None
    written = []
    for entry in entries:
        origin = Origin(source, entry.line, entry.number)
        try:
            puzzle = _checked(entry)
            if form in PICTURES:
                written.append(_picture(setting, puzzle, text, entry.number, form, look))
            else:
                written.append(f"{WRITERS[form](puzzle)}\n".encode())
            if reason := wrong_sum(puzzle):
                setting.console.warn(f"Warning: {origin}: {reason}")
        except InputError as error:
            if form in PICTURES:
                raise InputError(f"{origin}: {error}") from None
            setting.console.fail(f"{origin}: {error}")
    return b"".join(written)


def _check_call(form: str, look: _Look, source: str, output: Path | None) -> None:
    if form not in PICTURES and any(look):
        raise click.UsageError("--width, --answer, --no-caption and --font only go with a picture")
    if form == "svg" and look.font:
        raise click.UsageError("--font only goes with --to pdf, as an SVG's viewer picks the font")
    if output:
        saving.check_file(output, f".{form}" if form in (*PICTURES, "csv") else ".txt", [source])
    elif form == "pdf" and sys.stdout.isatty():
        raise click.UsageError("a PDF is not for the terminal: give -o FILE.pdf")


def _chosen(text: str, form: str, number: int | None) -> Iterable[Entry]:
    """Return the entry with this number, or else all of them if the form can hold that many."""
    if number is not None:
        entries = list(islice(read_entries(text), number))
        if entries[-1].puzzle and len(entries) < number:
            raise InputError(f"there is no puzzle {number}, as it holds {len(entries)}")
        return entries[-1:]
    if form not in ONE_LINE and any(entry.puzzle for entry in islice(read_entries(text), 1, None)):
        raise InputError(
            f"there are several puzzles, and {form} holds one: pick it with --number N; "
            f"{' and '.join(ONE_LINE)} take any number"
        )
    return read_entries(text)


def _checked(entry: Entry) -> Puzzle:
    """Return the entry's puzzle, unless its numbers add up to more than its cells.

    Too small a sum may be a setter's draft, but too large a one means that the text was misread.
    """
    puzzle = entry.required()
    if sum(puzzle.areas) > puzzle.width * puzzle.height:
        raise InputError(wrong_sum(puzzle))
    return puzzle


def _picture(
    setting: options.Setting, puzzle: Puzzle, text: str, number: int | None, form: str, look: _Look
) -> bytes:
    caption = caption_of(text, number)
    language = language_of(caption.language, setting)
    heading = drawing.Heading(caption.title, caption.day, number, caption.author, look.answer)
    lines = [] if look.no_caption else drawing.captions(heading, language)
    title = ", ".join(lines) or phrases.nameless(puzzle, language)
    answer = _answer(puzzle) if look.answer else ()
    if look.width:
        sized = drawing.of_width(puzzle, answer, lines, look.width.points)
    else:
        sized = drawing.usual(puzzle, answer, lines)
    if form == "svg":
        unit = look.width.unit if look.width else "px"
        return f"{svg.write(sized, title, language.tag, unit)}\n".encode()
    require_typst("--to pdf")
    from lotgen.render import pdf

    return pdf.typeset(
        pdf.Document(template.shipped("drawing"), sized.data(title), language, look.font)
    )


def _answer(puzzle: Puzzle) -> Solution:
    """Solve the puzzle afresh, as the input's signature is not checked."""
    verdict = count(puzzle)
    if verdict.status != "unique":
        raise LotgenError(f"the puzzle does not have exactly one solution: {verdict.reason}")
    return verdict.solutions[0]
