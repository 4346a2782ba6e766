"""Test vectors for verifiers. `python -m tests.kit.vectors` writes them, with keys made up here."""

import json
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from lotgen import load_profile, make_day
from lotgen.files import envelope
from lotgen.files.keys import Signer
from tests.kit import boards
from tests.kit.command import ROOT, write

VECTORS = ROOT / "docs/vectors.json"


def _day(puzzle):
    text = f"series: example\ntitle: Café “地割” 🧩\nevery_day: {{puzzle: {json.dumps(puzzle)}}}"
    with TemporaryDirectory() as folder:
        return make_day(load_profile(str(write(Path(folder, "p.yaml"), text))), date(2027, 1, 4))


def vectors():
    old, new, day = Signer.new(), Signer.new(), _day(boards.WORKED)
    ours, theirs = old.public.jwk(), new.public.jwk()

    def sealed(*signers, **changes):
        return json.loads(envelope.seal(envelope.canonical(day | changes), signers))

    good, both = sealed(old), sealed(old, new)
    half = both | {"signatures": [both["signatures"][0] | {"sig": "A" * 86}, both["signatures"][1]]}
    no_kid = {name: value for name, value in ours.items() if name != "kid"}
    either, revoking = {"keys": [ours, theirs]}, {"keys": [theirs], "revoked": [ours]}
    cases = [
        ("good", True, good),
        ("good, with its members in another order", True, good | {"signed": day}),
        ("good, with fields from a later release", True, sealed(old, later={"9": 1, "10": 2})),
        ("good, by a trusted key that has no kid", True, good, {"keys": [no_kid]}),
        ("good, in format 2", True, sealed(old, **_day(boards.SHAPES))),
        ("edited", False, good | {"signed": good["signed"] | {"par": 4}}),
        ("unsigned", False, good | {"signatures": []}),
        ("by another key", False, sealed(new)),
        ("rotated, and the old key is trusted", True, both),
        ("rotated, and the new key is trusted", True, both, {"keys": [theirs]}),
        ("rotated, with one signature damaged", True, half, either),
        ("revoked", False, good, revoking),
        ("revoked, though still listed", False, good, revoking | either),
        ("revoked, and signed again", True, sealed(new), revoking),
        ("a later format", False, sealed(old, format=3)),
        ("another date", False, sealed(old, date="2027-01-05")),
        ("another series", False, sealed(old, series="other")),
        ("another type", False, sealed(old, type="lotgen/index")),
    ]
    asked = {name: day[name] for name in ("type", "series", "date")}
    for name, valid, file, *keys in cases:
        expected = {"keys": keys[0] if keys else {"keys": [ours]}, **asked}
        yield {"name": name, "valid": valid, "expected": expected, "file": file}


if __name__ == "__main__":
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in vectors())
    write(VECTORS, f"[\n{lines}\n]\n")
