"""Reads and writes Ed25519 keys: private ones as PEM, and public ones as JWKs.

A key's name, its kid, is its RFC 7638 thumbprint.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from lotgen.base import strict_json
from lotgen.errors import InputError

_PEM = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----.*?-----END \1-----", re.DOTALL)


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text: object, length: int) -> bytes | None:
    """Decode base64url strictly, as the standard decoder skips junk and spare bits."""
    with suppress(ValueError):
        data = base64.urlsafe_b64decode(f"{text}==")
        if len(data) == length and _encode(data) == text:
            return data
    return None


@dataclass(frozen=True)
class PublicKey:
    raw: bytes

    @property
    def kid(self) -> str:
        members = f'{{"crv":"Ed25519","kty":"OKP","x":"{_encode(self.raw)}"}}'
        return _encode(hashlib.sha256(members.encode()).digest())

    def jwk(self) -> dict[str, str]:
        # There is no "alg", as browsers disagree on its value.
        return {"crv": "Ed25519", "kty": "OKP", "x": _encode(self.raw), "kid": self.kid}

    def signed(self, content: bytes, sig: object) -> bool:
        try:
            Ed25519PublicKey.from_public_bytes(self.raw).verify(_decode(sig, 64) or b"", content)
        except InvalidSignature:
            return False
        return True


# This maps each kid to its public key, oldest first.
Trusted = Mapping[str, PublicKey]


class KeyRing(NamedTuple):
    """Holds the keys of a keys.json. No key is both trusted and revoked."""

    trusted: Trusted
    revoked: Trusted

    @property
    def ever(self) -> Trusted:
        """Return all the keys. They can tell whose a file is, but are no reason to release it."""
        return {**self.trusted, **self.revoked}

    def joined(self, keys: Trusted) -> "KeyRing":
        return KeyRing({**self.trusted, **keys}, {}).without(self.revoked)

    def without(self, revoked: Trusted) -> "KeyRing":
        gone = {**self.revoked, **revoked}
        return KeyRing({kid: key for kid, key in self.trusted.items() if kid not in gone}, gone)


NO_KEYS = KeyRing({}, {})


@dataclass(frozen=True)
class Signer:
    public: PublicKey
    private: Ed25519PrivateKey = field(repr=False, compare=False)

    @classmethod
    def of(cls, private: Ed25519PrivateKey) -> Self:
        return cls(PublicKey(private.public_key().public_bytes_raw()), private)

    @classmethod
    def new(cls) -> Self:
        return cls.of(Ed25519PrivateKey.generate())

    def sign(self, content: bytes) -> dict[str, str]:
        return {"kid": self.public.kid, "sig": _encode(self.private.sign(content))}

    def pem(self) -> bytes:
        return self.private.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )


def public_keys(signers: Iterable[Signer]) -> Trusted:
    return {signer.public.kid: signer.public for signer in signers}


def unrevoked(signers: Iterable[Signer], revoked: Trusted) -> tuple[Signer, ...]:
    return tuple(signer for signer in signers if signer.public.kid not in revoked)


def looks_private(text: str) -> bool:
    """Tell whether the text holds a PEM key, only its body, or all of it in base64 again."""
    return any(sign in text for sign in ("PRIVATE KEY", "MC4CAQAwBQYDK2Vw", "LS0tLS1CRUdJTiBQUklW"))


def signers_in(text: str) -> tuple[Signer, ...]:
    """Read the private keys in a PEM text. No message quotes it, as it is secret."""
    # Env files and secret stores often turn a line break into a backslash and an n.
    text = text.replace("\\r", "").replace("\\n", "\n")
    blocks = [match for match in _PEM.finditer(text) if "PRIVATE" in match[1]]
    if not blocks or len(blocks) != len(re.findall("-----BEGIN [A-Z ]*PRIVATE", text)):
        raise InputError("is not a whole private key in PEM form; an Ed25519 one is needed")
    signers = []
    for block in blocks:
        try:
            private = serialization.load_pem_private_key(block[0].encode(), None)
        except TypeError:
            raise InputError("has a passphrase, which an unattended run cannot give") from None
        except (ValueError, UnsupportedAlgorithm):
            raise InputError("is damaged, or is not an Ed25519 key in PKCS #8 PEM form") from None
        if not isinstance(private, Ed25519PrivateKey):
            kind = type(private).__name__.removesuffix("PrivateKey")
            raise InputError(f"is a key of the wrong type ({kind}); an Ed25519 one is needed")
        signers.append(Signer.of(private))
    return tuple(dict.fromkeys(signers))


def from_jwks(jwks: Any) -> Trusted:
    """Read a list of JWKs. Keys of other types are passed over, as RFC 7517 asks."""
    keys = []
    for jwk in jwks if isinstance(jwks, list) else ():
        if isinstance(jwk, dict) and (jwk.get("kty"), jwk.get("crv")) == ("OKP", "Ed25519"):
            raw = _decode(jwk.get("x"), 32)
            if not raw:
                raise InputError("has an Ed25519 key whose x is damaged")
            keys.append(PublicKey(raw))
    return {key.kid: key for key in keys}


def read_key_set(text: str) -> KeyRing:
    """Read a JWK Set, a list of JWKs or a single one."""
    try:
        document = strict_json.parse(text)
    except ValueError as error:
        raise InputError(f"is {error}; a JWK Set of public keys is needed") from None
    members = document if isinstance(document, dict) else {"keys": document}
    listed = from_jwks(members.get("keys", [members]))
    if not listed:
        raise InputError("holds no Ed25519 public key")
    return KeyRing(listed, {}).without(from_jwks(members.get("revoked")))


def key_set(trusted: Trusted, revoked: Trusted = NO_KEYS.revoked) -> bytes:
    """Write a JWK Set. RFC 7517 has other readers pass over the member `revoked`."""
    members = {"keys": trusted, "revoked": revoked} if revoked else {"keys": trusted}
    document = {name: [key.jwk() for key in keys.values()] for name, keys in members.items()}
    return json.dumps(document, indent=2).encode() + b"\n"
