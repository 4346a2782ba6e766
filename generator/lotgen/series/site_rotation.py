"""Changing the keys of a site that has no archive. Each step can be killed and run again."""

from lotgen.files.keys import KeyRing
from lotgen.series.folder import day_name
from lotgen.series.guards import trusted_signers
from lotgen.series.ownership import (
    check_exists,
    check_no_archive,
    check_none_foreign,
    conclude_alone,
    on_lone_site,
    site_keys,
    whole_index,
)
from lotgen.series.resigning import may_bear, signed_again
from lotgen.series.rotation import forget_revoked, with_new_key, without_key
from lotgen.series.run import Request
from lotgen.series.site import Site
from lotgen.series.storage.interface import Storage


def rotate(request: Request, storage: Storage, lost: bool) -> KeyRing:
    """Add a key to the key file and to the site's keys, where it comes last."""

    def work(site: Site) -> KeyRing:
        check_no_archive(site, request)
        index = whole_index(site)
        keys = with_new_key(site.keys if lost else site_keys(site, request), request.key, lost)
        signers = trusted_signers(f"the site {site}", keys, request.key, request.reporter)
        conclude_alone(site, index, keys, signers)
        return keys

    check_exists(storage)
    return on_lone_site(storage, request, work)


def revoke(request: Request, storage: Storage, kid: str) -> int:
    """Re-sign a key's files with the other, then forget it. Gives the count of files."""

    def work(site: Site) -> int:
        check_no_archive(site, request)
        index = whole_index(site)
        keys, signers = without_key(site.keys, kid, request.key)
        check_none_foreign(site, keys, request.key)
        names = {storage.place(name): name for name in map(day_name, site.dates)}
        files = zip(names, storage.read([*names.values()]), strict=True)
        borne = {place: data for place, data in files if may_bear(data, kid)}
        count = 0
        for place, data in signed_again(borne, kid, keys, signers, request.vetting):
            storage.write(names[place], data)
            count += 1
        conclude_alone(site, index, keys, signers)
        forget_revoked(keys, request.key)
        return count

    check_exists(storage)
    return on_lone_site(storage, request, work)
