"""From what a user wrote after --site to its storage."""

import re
from pathlib import Path

from lotgen.base.extras import require_extra
from lotgen.errors import InputError
from lotgen.series.storage.interface import Storage
from lotgen.series.storage.local import LocalStorage

_BUCKET = re.compile(r"s3://([\w.-]+)(/.*)?", re.IGNORECASE | re.ASCII)
# With one slash too, or a slip would publish into a folder named "s3:". A drive has one letter.
_URL = re.compile(r"[a-z][a-z0-9+]+:/|s3:", re.IGNORECASE)


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


def storage_at(address: str) -> Storage:
    if not is_url(address):
        return LocalStorage(Path(address))
    if not (match := _BUCKET.fullmatch(address)):
        raise InputError("a site is a folder or s3://BUCKET/PREFIX, and no other kind of address")
    require_extra("s3", "a site in a bucket", "boto3")
    from lotgen.series.storage.bucket import Bucket  # boto3 is optional, and slow to load.

    return Bucket(match[1], "".join(f"{part}/" for part in (match[2] or "").split("/") if part))
