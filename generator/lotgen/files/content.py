"""Holds what the content of every signed file shares: its format, its reading and its schema."""

import json
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from lotgen.base.records import Field, Record, ValidationError, create_model, json_schema
from lotgen.board.puzzle import Puzzle
from lotgen.errors import InvalidFileError
from lotgen.files import envelope
from lotgen.formats.bounds import NEWEST_FORMAT
from lotgen.profile.values import SERIES

Format = Annotated[
    Literal[1, 2],
    Field(description="2 if a clue has a shape or a hidden number, and 1 otherwise."),
]

Series = Annotated[str, Field(pattern=f"^{SERIES}$")]
Language = Annotated[
    str,
    Field(description="Of all that players read, as in HTML's lang. If absent, it is en."),
]
Id = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]


def format_for(puzzles: Iterable[Puzzle]) -> Literal[1, 2]:
    """Return the oldest format that holds these puzzles.

    A front end that knows only plain Shikaku refuses format 2, and so never misdraws a clue.
    """
    return 1 if all(puzzle.is_plain for puzzle in puzzles) else 2


def check_format(stated: int, puzzles: Iterable[Puzzle]) -> None:
    needed = format_for(puzzles)
    if stated != needed:
        raise InvalidFileError(f"it says format {stated}, but its clues are format {needed}")


class Content(Record):
    @classmethod
    def read(cls, content: bytes) -> Self:
        """Read canonical bytes whose signature has been checked."""
        try:
            return cls.model_validate_json(content)
        except ValidationError as error:
            fault = error.errors()[0]
        document = json.loads(content)
        version = document.get("format") if isinstance(document, dict) else None
        if type(version) is int and version > NEWEST_FORMAT:
            raise InvalidFileError(
                f"it is in format {version}, and this lotgen reads up to {NEWEST_FORMAT}: "
                "upgrade lotgen"
            )
        place = ".".join(map(str, ("signed", *fault["loc"])))
        raise InvalidFileError(f"it does not fit the schema at {place}: {fault['msg']}")

    def canonical(self) -> bytes:
        """Return what is signed. It holds no build time, so the same day is the same bytes."""
        return envelope.canonical(self.written())


class Signature(Record):
    kid: Annotated[str, Field(description="The key's RFC 7638 thumbprint.")]
    sig: Annotated[
        str, Field(description="Ed25519 over the RFC 8785 form of signed, in base64url.")
    ]


def schema(content: type[Content]) -> dict[str, Any]:
    signatures = Annotated[list[Signature], Field(min_length=1)]
    file = create_model(
        f"{content.__name__}File", signed=(content, ...), signatures=(signatures, ...)
    )
    return json_schema(file)
