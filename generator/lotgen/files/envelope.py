"""Signs and checks published files, with Ed25519 over the RFC 8785 form of `signed`."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import rfc8785

from lotgen.base import strict_json
from lotgen.errors import InvalidFileError
from lotgen.files.keys import Signer, Trusted

_HEAD, _MIDDLE = b'{"signed":', b',"signatures":'
_SIGNATURE = rb'\{"kid":"([\w-]{43})","sig":"([\w-]{86})"\}'
_TAIL = re.compile(rb"\[%s(,%s)*\]\}\n" % (_SIGNATURE, _SIGNATURE))
# Each signature costs a check of the whole content.
MAX_SIGNATURES = 16


class Envelope(NamedTuple):
    # This is the canonical form of `signed`.
    content: bytes
    # Each is a kid and its signature.
    signatures: tuple[tuple[str, str], ...]

    @property
    def kids(self) -> list[str]:
        return [kid for kid, _ in self.signatures]

    def check(self, trusted: Trusted) -> bytes:
        """Return the content if any one signature is by a trusted key, and raise otherwise."""
        known = [(trusted[kid], sig) for kid, sig in self.signatures if kid in trusted]
        if not known:
            raise InvalidFileError("it has no signature by a trusted key")
        if not any(key.signed(self.content, sig) for key, sig in known):
            raise InvalidFileError("its signature does not match: it was changed after signing")
        return self.content


def canonical(value: Any) -> bytes:
    return rfc8785.dumps(value)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def seal(content: bytes, signers: Iterable[Signer]) -> bytes:
    signatures = canonical([signer.sign(content) for signer in signers])
    return b"".join([_HEAD, content, _MIDDLE, signatures, b"}\n"])


def parse(data: bytes) -> Envelope:
    """Read a signed file in any JSON spelling, as a front end does."""
    try:
        document = strict_json.parse(data)
    except ValueError as error:
        raise InvalidFileError(f"it is {error}") from None
    try:
        signatures = tuple((each["kid"], each["sig"]) for each in document["signatures"])
        content = canonical(document["signed"])
    except (KeyError, TypeError):
        raise InvalidFileError("it is not a signed file: it needs signed and signatures") from None
    except ValueError:
        raise InvalidFileError("it holds a value that has no RFC 8785 form") from None
    if len(signatures) > MAX_SIGNATURES or not all(isinstance(kid, str) for kid, _ in signatures):
        raise InvalidFileError(f"its signatures must be at most {MAX_SIGNATURES}, each with a kid")
    return Envelope(content, signatures)


def cut(data: bytes) -> Envelope | None:
    """Take apart a file that is laid out as `seal` writes it, without parsing or checking it."""
    content, _, tail = data.removeprefix(_HEAD).rpartition(_MIDDLE)
    if not data.startswith(_HEAD) or len(tail) > 160 * MAX_SIGNATURES or not _TAIL.fullmatch(tail):
        return None
    return Envelope(
        content, tuple((kid.decode(), sig.decode()) for kid, sig in re.findall(_SIGNATURE, tail))
    )


def unseal(data: bytes, trusted: Trusted) -> bytes:
    """Return the verified content. A file as `seal` wrote it is not parsed, which saves time."""
    if envelope := cut(data):
        with suppress(InvalidFileError):
            return envelope.check(trusted)
    return parse(data).check(trusted)
