"""Keeps an archive's list of what lotgen itself has signed.

A stolen key can sign anything, so its signature is no reason to sign a file again. This list is
one: it is private, and a file that was copied in from a site enters it only once it is vetted. It
is what vouches for a day whose search cannot be repeated.
"""

from collections.abc import Iterable

from lotgen.generate.search.search import ALGORITHM
from lotgen.series.archive import Archive

LEDGER = "signed.txt"
# This is the first line. Each other line is the SHA-256 of one file's content.
_HEADING = f"algorithm-{ALGORITHM}"


def digests(archive: Archive) -> set[str]:
    return set(archive.file(LEDGER).decode("ascii", "replace").split())


def add(archive: Archive, more: Iterable[str]) -> None:
    known = {each for each in digests(archive) if not each.startswith("algorithm-")}
    lines = [_HEADING, *sorted(known.union(more))]
    archive.storage.write(LEDGER, "".join(f"{line}\n" for line in lines).encode())


def is_begun(archive: Archive) -> bool:
    """Tell whether this release's search has written to the list."""
    return _HEADING in digests(archive)
