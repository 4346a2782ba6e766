"""Which of a site's days are whole."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from lotgen.errors import InvalidFileError
from lotgen.files.index import Listing
from lotgen.files.keys import Trusted
from lotgen.series.folder import INDEX, StrayError, day_name
from lotgen.series.site import Copy, Site, other_series, verified


class Stock(NamedTuple):
    whole: dict[date, Listing]
    faults: dict[date, InvalidFileError]


def take_stock(site: Site, trusted: Trusted, series: str) -> Stock:
    """With no archive to compare them with."""
    known = site.listed if site.is_unchanged(trusted) else {}
    unknown = [day for day in site.dates if day not in known]
    return stock_of(site, known, checked_copies(site, unknown, trusted, series))


def stock_of(
    site: Site, known: dict[date, Listing], copies: Iterable[tuple[date, Copy | InvalidFileError]]
) -> Stock:
    """Raises InputError if the days show the site to be another series'."""
    stock = Stock(dict(known), {})
    for day, copy in copies:
        if isinstance(copy, Copy):
            stock.whole[day] = copy.listing
        else:
            stock.faults[day] = copy
    # Without an index, only the days tell whose site it is.
    for fault in stock.faults.values():
        if isinstance(fault, StrayError) and not (site.index or stock.whole):
            raise other_series(site, fault.series)
    return stock


def checked_copies(
    site: Site, dates: list[date], trusted: Trusted, series: str
) -> Iterator[tuple[date, Copy | InvalidFileError]]:
    for day, copy in site.copies(dates, trusted, series):
        fault = _fault(copy, site.listed.get(day), trusted) if isinstance(copy, Copy) else None
        yield day, fault or copy


def _fault(copy: Copy, entry: Listing | None, trusted: Trusted) -> InvalidFileError | None:
    if entry == copy.listing:
        return None
    if entry and entry.revision >= copy.day.revision:
        return InvalidFileError(f"it is not the file that {INDEX} lists")
    # Files are written before the index, so a killed run leaves one that is ahead of it.
    result = verified(copy.data, day_name(copy.day.date), trusted, copy.day.series)
    return result if isinstance(result, InvalidFileError) else None
