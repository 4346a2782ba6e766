"""Keeps a site in an S3-compatible bucket. It has no lock, so each write depends on an ETag."""

import base64
import hashlib
import mimetypes
import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import Any

import boto3
from botocore import exceptions
from botocore.config import Config

from lotgen import player
from lotgen.base.text import MEGABYTE
from lotgen.errors import InputError, InvalidFileError
from lotgen.files.folder import HISTORY, INDEX, PACKS, Read
from lotgen.series.page import is_immutable
from lotgen.series.storage.interface import ConflictError, OutageError, Storage, most_megabytes

# A day can be replaced or withdrawn, so a cache must ask each time. Without the header, some
# keep a file for a day.
REVALIDATE, IMMUTABLE = "no-cache", "public, max-age=31536000, immutable"

# The machine's own tables may call a module plain text, so these are not left to them.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
# The index's metadata holds a digest of the ETags of the files that were checked.
_RECEIPT = "lotgen-checked"
_ATTEMPTS, _READERS, _BATCH = 5, 8, 256
# AWS gives NoSuchKey where If-Match meets a file that was removed.
_CONFLICTS = ("ConditionalRequestConflict", "NoSuchKey")
_BROKEN_OFF = (
    exceptions.IncompleteReadError,
    exceptions.ReadTimeoutError,
    exceptions.ResponseStreamingError,
)
_UNREACHED = (exceptions.ConnectionError, exceptions.HTTPClientError, *_BROKEN_OFF)
_ADVICE = "Check the bucket's name, its rights and the AWS_* variables"


class Bucket(Storage):
    def __init__(self, name: str, prefix: str) -> None:
        """Open the bucket under a prefix, which is empty or ends in a slash."""
        self._name, self._prefix = name, prefix
        self._tags: dict[str, str] = {}
        self._quotes_tags = True
        # This is the index as it was last read or written, with its receipt.
        self._index: tuple[bytes, str | None] | None = None
        attempts = {} if "AWS_MAX_ATTEMPTS" in os.environ else {"total_max_attempts": _ATTEMPTS}
        retries: Any = {"mode": "standard", **attempts}
        config = Config(
            retries=retries,
            connect_timeout=10,
            read_timeout=30,
            # Other providers do not all take AWS's newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        with self._asking("use", ""):
            # Every other AWS tool reads AWS_REGION, but botocore knows only AWS_DEFAULT_REGION.
            session = boto3.Session(region_name=os.environ.get("AWS_REGION") or None)
            self._client = session.client("s3", config=config)

    def place(self, name: str = "") -> str:
        return f"s3://{self._name}/{self._prefix}{name}".removesuffix("/")

    def look(self) -> frozenset[str]:
        # The bucket may hold much else, so only lotgen's own folders are listed in depth.
        self._tags, self._index = self._list("", Delimiter="/"), None
        for folder in (f"{player.ASSETS}/", f"{HISTORY}/", f"{PACKS}/"):
            if folder in self._tags:
                self._tags |= self._list(folder)
        return frozenset(self._tags)

    def _list(self, folder: str, **more: Any) -> dict[str, str]:
        """Return the ETag of each file. A folder is there too, with an empty one."""
        found: dict[str, str] = {}
        with self._asking("list", ""):
            pages = self._client.get_paginator("list_objects_v2").paginate(
                Bucket=self._name, Prefix=self._prefix + folder, **more
            )
            for page in pages:
                found |= {each["Prefix"]: "" for each in page.get("CommonPrefixes", ())}
                found |= {each["Key"]: each["ETag"] for each in page.get("Contents", ())}
        return {key.removeprefix(self._prefix): tag for key, tag in found.items()}

    def read(self, names: Sequence[str]) -> Iterator[Read]:
        for start in range(0, len(names), _BATCH):
            with ThreadPoolExecutor(_READERS) as readers:
                batch = list(readers.map(self._read, names[start : start + _BATCH]))
            yield from batch

    def _read(self, name: str) -> Read:
        if name not in self._tags:
            return InvalidFileError("it is missing")
        data, tag = self._fetch(name)
        if not _same(tag, self._tags[name]):
            raise ConflictError(f"cannot read {self.place(name)}: other runs keep changing it")
        return data

    def _fetch(self, name: str) -> tuple[Read, str]:
        """Return a file as it is now, with its ETag."""
        with self._asking("read", name):
            # botocore retries a request, but not a body that breaks off.
            with suppress(*_BROKEN_OFF):
                return self._get(name)
            return self._get(name)

    def _get(self, name: str) -> tuple[Read, str]:
        answer = self._client.get_object(Bucket=self._name, Key=self._prefix + name)
        most = most_megabytes(name)
        if answer["ContentLength"] > most * MEGABYTE:
            answer["Body"].close()
            return InvalidFileError(f"it is over the limit of {most} MB"), answer["ETag"]
        data = answer["Body"].read()
        if name == INDEX:
            metadata = {key.lower(): value for key, value in answer["Metadata"].items()}
            self._index = data, metadata.get(_RECEIPT)
        return data, answer["ETag"]

    def holds(self, name: str, data: bytes) -> bool:
        # An ETag is usually the MD5, but not under some kinds of encryption.
        return _same(self._tags.get(name, ""), _md5(data).hex()) or self._read(name) == data

    def write(self, name: str, data: bytes, **more: Any) -> None:
        try:
            self._put(name, data, more)
        except ConflictError:
            found, tag = self._fetch(name)
            if self._quotes_tags and _same(tag, self._tags.get(name, "")):
                # Nothing has changed the file. Ceph takes an ETag only without its quotes.
                self._quotes_tags = False
                self.write(name, data, **more)
            elif found == data:
                # A twin run writes the same bytes, and so does a retry whose answer was lost.
                self._tags[name] = tag
            else:
                raise

    def _put(self, name: str, data: bytes, more: dict[str, Any]) -> None:
        condition: Any = {"IfNoneMatch": "*"}
        if seen := self._tags.get(name):
            condition = {"IfMatch": seen if self._quotes_tags else seen.strip('"')}
        with self._asking("write", name):
            self._tags[name] = self._client.put_object(
                Bucket=self._name,
                Key=self._prefix + name,
                Body=data,
                # Object Lock demands a checksum, and this is the one that all providers know.
                ContentMD5=base64.b64encode(_md5(data)).decode(),
                ContentType=_content_type(name),
                CacheControl=IMMUTABLE if is_immutable(name) else REVALIDATE,
                **condition,
                **more,
            )["ETag"]

    def remove(self, name: str) -> None:
        with self._asking("remove", name):
            self._client.delete_object(Bucket=self._name, Key=self._prefix + name)
        self._tags.pop(name, None)

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        receipt = self._receipt(checked)
        if self._index != (index, receipt):
            self.write(INDEX, index, Metadata={_RECEIPT: receipt})
            self._index = index, receipt

    def vouches(self, names: Collection[str]) -> bool:
        return self._index is not None and self._index[1] == self._receipt(names)

    def _receipt(self, names: Collection[str]) -> str:
        lines = (f"{name} {self._tags.get(name)}\n" for name in sorted(names))
        return hashlib.sha256("".join(lines).encode()).hexdigest()

    @contextmanager
    def _asking(self, verb: str, name: str) -> Iterator[None]:
        failed = f"cannot {verb} {self.place(name)}"
        try:
            yield
        except exceptions.ClientError as error:
            fault = error.response.get("Error", {})
            status = error.response["ResponseMetadata"]["HTTPStatusCode"]
            if status == 412 or fault.get("Code") in _CONFLICTS:
                raise ConflictError(f"{failed}: other runs keep changing it") from None
            cause = f"{failed}: {fault.get('Message')} ({fault.get('Code')})"
            if status == 501:
                raise InputError(f"{cause}. The storage must offer conditional writes") from None
            if status >= 500 or status in (408, 429):
                raise OutageError(cause) from None
            raise InputError(f"{cause}. {_ADVICE}") from None
        except _UNREACHED as error:
            raise OutageError(f"{failed}: {error}") from None
        except (exceptions.BotoCoreError, ValueError) as error:
            raise InputError(f"{failed}: {' '.join(str(error).split())}. {_ADVICE}") from None


def _md5(data: bytes) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()


def _same(tag: str, other: str) -> bool:
    return tag.strip('"') == other.strip('"')


def _content_type(name: str) -> str:
    known = _TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
    return known or "application/octet-stream"
