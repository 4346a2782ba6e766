"""The published test vectors. tests/player/units/verify.test.mjs gives them to verify.js."""

import json

import pytest

from lotgen import verify_file
from lotgen.errors import InvalidFileError
from tests.kit.command import write
from tests.kit.vectors import VECTORS


@pytest.mark.parametrize("vector", json.loads(VECTORS.read_bytes()), ids=lambda each: each["name"])
def test_the_python_verifier_agrees(vector):
    expected = vector["expected"]
    file = write(f"{expected['date']}.json", json.dumps(vector["file"]))
    try:
        # It takes the date from the file's name, and leaves the series to its caller.
        day = verify_file(file, write("trusted.json", json.dumps(expected["keys"])))
    except InvalidFileError:
        day = {}
    assert (day.get("series") == expected["series"]) == vector["valid"]
