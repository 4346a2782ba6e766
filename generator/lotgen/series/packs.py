"""Keeps a site's practice packs, which its index lists beside the days."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lotgen.base.dates import ranges_text
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.folder import PACKS, read_file
from lotgen.files.index import PackListing
from lotgen.files.pack import Pack, check_pack, verify_pack
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.series import ledger
from lotgen.series.run import Run
from lotgen.series.site import Site
from lotgen.series.store import digest_in

_PACK_FILE = re.compile(rf"{PACKS}/[a-z0-9-]+\.json")
_LONGEST_SLUG = 60


def file_for(name: str) -> str:
    """Name a pack's file. A name that loses letters gains a digest, so that two never collide."""
    slug = "-".join(re.findall("[a-z0-9]+", name.lower()))[:_LONGEST_SLUG]
    if slug != re.sub("[ _]", "-", name.lower()):
        slug = f"{slug}-{envelope.digest(name.encode())[:8]}".lstrip("-")
    return f"{PACKS}/{slug}.json"


def check_packs(run: Run, site: Site) -> None:
    """Unlist the packs that are gone or damaged. If the index was lost, list the rest again."""
    trusted, reporter = run.keys.trusted, run.request.reporter
    if site.is_unchanged(trusted):
        return
    for name, entry in list(site.packs.items()):
        if digest_in(site.file(name), trusted) != entry.sha256:
            del site.packs[name]
            fault = "is damaged" if name in site.names() else "is gone"
            reporter.warn(
                f"Warning: {site.storage.place(name)} {fault}, so the site stops offering it. "
                "--pack puts it back."
            )
    if site.index:
        return
    for name in filter(_PACK_FILE.fullmatch, sorted(site.names())):
        # A file that is no sound pack stays unlisted, and must hold up no day.
        with suppress(InvalidFileError):
            data = site.file(name)
            digest = envelope.digest(envelope.unseal(data, trusted))
            site.packs[name] = listing_of_pack(verify_pack(data, trusted), name, digest)


def add_packs(run: Run, site: Site, paths: Sequence[Path]) -> bool:
    """Put each pack on the site, unless it is there already. Tell whether any was put."""
    before, sources = dict(site.packs), dict[str, Path]()
    for path in paths:
        try:
            _add(run, site, path, sources)
        except (InputError, InvalidFileError) as error:
            run.request.reporter.fail(f"the pack {path} is not put on the site: {error}")
    return site.packs != before


def _add(run: Run, site: Site, path: Path, sources: dict[str, Path]) -> None:
    data, keys = read_file(path, MAX_PACK_MEGABYTES), run.keys
    content = envelope.unseal(data, keys.ever)
    digest = envelope.digest(content)
    # A pack that the site already offers needs no new check, even if its key is now revoked.
    if listed := [name for name, entry in site.packs.items() if entry.sha256 == digest]:
        sources[listed[0]] = path
        return
    if not digest_in(data, keys.trusted):
        raise InputError(f"its key is revoked. If it is yours, run `lotgen keys sign {path}`")
    pack = Pack.read(content)
    coming = [each.date for each in pack.puzzles if each.date and each.date not in site.released]
    if coming:
        raise InputError(f"it holds {ranges_text(sorted(coming))}, which the site has not released")
    name = file_for(pack.name)
    if sources.setdefault(name, path) != path:
        raise InputError(f"it has the same name as {sources[name]}")
    check_pack(pack, run.request.jobs, run.request.reporter)
    ledger.add(run.archive, [digest])
    site.update(name, envelope.seal(content, run.signers))
    site.packs[name] = listing_of_pack(pack, name, digest)


def listing_of_pack(pack: Pack, file: str, digest: str) -> PackListing:
    count = len(pack.puzzles)
    return PackListing(file=file, name=pack.name, title=pack.title, count=count, sha256=digest)
