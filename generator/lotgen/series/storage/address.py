"""Turns what a user wrote after --site into its storage."""

import re
from pathlib import Path

from lotgen.base.extras import require_extra
from lotgen.errors import InputError
from lotgen.series.storage.interface import Storage
from lotgen.series.storage.local import LocalStorage

_BUCKET = re.compile(r"s3://([\w.-]+)(/.*)?", re.IGNORECASE | re.ASCII)
# This matches a URL, one with a slip in it, and the user@host:path of scp. Any of them would
# otherwise become a local folder of that name. A drive has one letter, and does not match.
_REMOTE = re.compile(r"[^/\\:]{2,}:")


def is_remote(text: str) -> bool:
    return bool(_REMOTE.match(text))


def storage_at(address: str) -> Storage:
    if not is_remote(address):
        return LocalStorage(Path(address))
    match = _BUCKET.fullmatch(address)
    if not match:
        raise InputError(
            "a site is a folder on this machine or s3://BUCKET/PREFIX. For another host, release "
            "to a folder and copy that there"
        )
    require_extra("s3", "a site in a bucket", "boto3")
    from lotgen.series.storage.bucket import Bucket  # boto3 is optional, and slow to load.

    return Bucket(match[1], "".join(f"{part}/" for part in (match[2] or "").split("/") if part))
