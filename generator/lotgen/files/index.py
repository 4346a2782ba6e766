"""Declares a site's index, which lists the days that are released."""

import datetime
from collections.abc import Iterable
from typing import Annotated, Literal

from lotgen.base.records import Field, Omissible, Positive, Record
from lotgen.board.stored import Side
from lotgen.files import envelope
from lotgen.files.content import Content, Id, Series
from lotgen.files.day import Day
from lotgen.profile.loader import Profile


class Listing(Record):
    date: datetime.date
    revision: Positive
    id: Id
    label: str
    width: Side
    height: Side
    sha256: Annotated[
        str,
        Field(pattern="^[0-9a-f]{64}$", description="Of the RFC 8785 form of the day's signed."),
    ]


class PackListing(Record):
    file: Annotated[str, Field(pattern=r"^packs/[a-z0-9-]+\.json$", description="In the site.")]
    name: str
    title: str
    count: Positive
    sha256: Annotated[
        str,
        Field(pattern="^[0-9a-f]{64}$", description="Of the RFC 8785 form of the pack's signed."),
    ]


class Index(Content):
    type: Literal["lotgen/index"]
    format: Literal[1]
    series: Series
    title: str
    timezone: str
    days: Annotated[tuple[Listing, ...], Field(description="Oldest first.")]
    packs: Annotated[
        Omissible[tuple[PackListing, ...]], Field(description="The packs to practise on.")
    ] = None
    results: Annotated[
        Omissible[str],
        Field(description="Where to send each game's records: `site`, or a collector's address."),
    ] = None
    lost: Annotated[
        Omissible[tuple[datetime.date, ...]],
        Field(description="Days that were lost with their entries, so nightly cannot mend them."),
    ] = None
    keys: Annotated[
        Omissible[tuple[str, ...]],
        Field(description="The kids that keys.json should hold. Front ends have no use for it."),
    ] = None
    late_picks: Annotated[
        Omissible[tuple[str, ...]],
        Field(description="Picks that came after their day's release. Front ends ignore it."),
    ] = None
    salt: Annotated[
        Omissible[str],
        Field(description="Tells salts apart, or none. Never the salt."),
    ] = None


def listing_of(day: Day, content: bytes) -> Listing:
    return Listing(
        date=day.date,
        revision=day.revision,
        id=day.id,
        label=day.grade.label,
        width=day.width,
        height=day.height,
        sha256=envelope.digest(content),
    )


def index_of(profile: Profile, days: Iterable[Listing]) -> Index:
    return Index(
        type="lotgen/index",
        format=1,
        series=profile.series,
        title=profile.title,
        timezone=profile.timezone,
        days=tuple(days),
        results=profile.results,
    )
