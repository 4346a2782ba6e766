"""Declares, makes and checks a pack: numbered puzzles without dates, for an app or a book."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from lotgen.base.records import Field, Omissible, Positive, Record
from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order
from lotgen.board.stored import Side
from lotgen.board.turns import likeness
from lotgen.errors import InvalidFileError
from lotgen.files import envelope
from lotgen.files.body import Body, body_of
from lotgen.files.checks import check_body
from lotgen.files.content import Content, Format, Id, Language, Series, check_format, format_for
from lotgen.files.day import Day
from lotgen.files.folder import read_file
from lotgen.files.keys import Trusted
from lotgen.formats.bounds import MAX_PACK_MEGABYTES, PACK_HEAD, starts_as_pack
from lotgen.generate.packs import MAX_PACK_PUZZLES, PackRecipe, draw_pack
from lotgen.generate.pipeline import Made, prove
from lotgen.generate.salt import VARIABLE, Salt
from lotgen.generate.search.search import ALGORITHM
from lotgen.language.catalogue import Catalogue
from lotgen.profile.limits import LevelNumber
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan

_ORDER = "By level and then work. Before release 2.0, by effort."


class PackPuzzle(Body):
    number: Annotated[Positive, Field(description="Its place in the pack, from 1.")]
    date: Annotated[Omissible[datetime.date], Field(description="The day that it was.")] = None
    author: Omissible[str] = None


class PackOptions(Record):
    """The search and the options that made the pack, so that it can be rebuilt."""

    algorithm: Positive
    size: Annotated[Omissible[tuple[Side, Side]], Field(description="Width and height.")] = None
    levels: Annotated[
        Omissible[tuple[LevelNumber, LevelNumber]], Field(description="The lowest and the highest.")
    ] = None
    skip: tuple[Positive, ...] = ()
    exclude: Annotated[
        Omissible[tuple[Id, ...]], Field(description="Marks of the boards that were left out.")
    ] = None


class Pack(Content):
    type: Literal["lotgen/pack"]
    format: Format
    series: Series
    name: Annotated[str, Field(description="With the series and salt, it decides the puzzles.")]
    title: str
    language: Language = "en"
    puzzles: Annotated[
        tuple[PackPuzzle, ...],
        Field(min_length=1, max_length=MAX_PACK_PUZZLES, description=_ORDER),
    ]
    search: Annotated[Omissible[PackOptions], Field(description="Absent before release 2.0.")] = (
        None
    )

    @property
    def is_of_earlier_search(self) -> bool:
        return self.search is None or self.search.algorithm < ALGORITHM

    @property
    def is_of_days(self) -> bool:
        return self.puzzles[0].date is not None


def make_pack(recipe: PackRecipe, title: str, jobs: int, reporter: Reporter) -> Pack:
    language = recipe.profile.language
    drawn = list(enumerate(draw_pack(recipe, jobs, reporter), 1))
    puzzles = in_order(partial(_pack_puzzle, language=language), drawn, jobs)
    return Pack(
        type="lotgen/pack",
        format=format_for(made.puzzle for _, made in drawn),
        series=recipe.profile.series,
        name=recipe.name,
        title=title,
        language=language.tag,
        puzzles=tuple(reporter.track(puzzles, len(drawn))),
        search=PackOptions(
            algorithm=ALGORITHM,
            size=recipe.size,
            levels=recipe.levels,
            skip=recipe.skip,
            exclude=tuple(sorted(recipe.exclude)) or None,
        ),
    )


def _pack_puzzle(numbered: tuple[int, Made], language: Catalogue) -> PackPuzzle:
    number, made = numbered
    return PackPuzzle(number=number, **vars(body_of(made, language)))


def pack_of_days(
    days: Sequence[Day], name: str, title: str, language: Catalogue, jobs: int, reporter: Reporter
) -> Pack:
    """Pack days, of which no two are alike. Each is proved again, and hinted in one language."""
    proved = reporter.track(in_order(partial(_of_day, language=language), days, jobs), len(days))
    ordered = sorted(proved, key=PackPuzzle.rating)
    return Pack(
        type="lotgen/pack",
        format=format_for(day.puzzle() for day in days),
        series=days[0].series,
        name=name,
        title=title,
        language=language.tag,
        puzzles=tuple(each.model_copy(update={"number": at}) for at, each in enumerate(ordered, 1)),
        search=PackOptions(algorithm=ALGORITHM),
    )


def _of_day(day: Day, language: Catalogue) -> PackPuzzle:
    """Return a day's puzzle, still unnumbered. Its label is its level's, not one for the date."""
    made = prove(day.puzzle(), Plan(None, puzzle=day.puzzle()))
    return PackPuzzle(number=1, date=day.date, author=day.author, **vars(body_of(made, language)))


def is_pack_file(path: Path) -> bool:
    """Tell a pack by its first bytes. A pipe is never one, as looking would use it up."""
    # Whatever reads the file next names the fault.
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return starts_as_pack(file.read(PACK_HEAD))
    return False


def read_unverified(path: Path) -> Pack:
    """Read a pack without checking its signature or its puzzles, for one who has no key to it."""
    return Pack.read(envelope.parse(read_file(path, MAX_PACK_MEGABYTES)).content)


def verify_pack(
    data: bytes, trusted: Trusted, jobs: int = 1, reporter: Reporter | None = None
) -> Pack:
    """Return a signed pack. Raise InvalidFileError for the first check that fails."""
    pack = Pack.read(envelope.parse(data).check(trusted))
    check_pack(pack, jobs, reporter)
    return pack


def check_pack(pack: Pack, jobs: int, reporter: Reporter | None) -> None:
    """Check all but the signature: each puzzle as in a day file, their order and their likeness."""
    check_format(pack.format, (each.puzzle() for each in pack.puzzles))
    for place, each in enumerate(pack.puzzles, 1):
        if each.number != place:
            raise InvalidFileError(f"its puzzle {place} is numbered {each.number}")
    checked = in_order(_checked_effort, pack.puzzles, jobs)
    efforts = list(reporter.track(checked, len(pack.puzzles)) if reporter else checked)
    # Release 1.1 sorted its packs by effort, and recorded no search.
    measure = "level or work" if pack.search else "effort"
    ranks = [each.rating() for each in pack.puzzles] if pack.search else [(e,) for e in efforts]
    for number, (before, rank) in enumerate(pairwise(ranks), 2):
        if rank < before:
            raise InvalidFileError(f"its {measure} falls at puzzle {number}")
    first_with: dict[str, int] = {}
    for each in pack.puzzles:
        first = first_with.setdefault(likeness(each.puzzle()), each.number)
        if first != each.number:
            raise InvalidFileError(f"its puzzles {first} and {each.number} are alike")


def _checked_effort(each: PackPuzzle) -> int:
    try:
        _, feel = check_body(each)
    except InvalidFileError as error:
        raise InvalidFileError(f"puzzle {each.number}: {error}") from None
    return feel.effort


def rebuild_pack(pack: Pack, profile: Profile, salt: Salt, jobs: int, reporter: Reporter) -> None:
    """Draw a pack again, to see that nobody chose its boards. The limits are the profile's."""
    search = pack.search
    if not search or search.algorithm != ALGORITHM:
        raise InvalidFileError("it was made by another release's search, so it cannot be rebuilt")
    if pack.series != profile.series:
        raise InvalidFileError(f"to be rebuilt, it needs the --profile of the series {pack.series}")
    recipe = PackRecipe(
        profile,
        pack.name,
        len(pack.puzzles),
        salt,
        search.size,
        search.levels,
        search.skip,
        frozenset(search.exclude or ()),
    )
    drawn = [made.puzzle for made in draw_pack(recipe, jobs, reporter)]
    if drawn != [each.puzzle() for each in pack.puzzles]:
        raise InvalidFileError(
            f"rebuilding it gives other puzzles. It needs the --profile and {VARIABLE} that made it"
        )
