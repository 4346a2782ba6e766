"""The docs' examples, run page by page, in order, in an empty home folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit import outside
from tests.kit.command import ROOT, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples():
    """Each page's text by its name. The recipes each start afresh, so they are taken one by one."""
    texts = {page.name: page.read_text(encoding="utf-8") for page in PAGES}
    texts |= {each.partition("\n")[0]: each for each in texts.pop("recipes.md").split("\n## ")}
    return [pytest.param(text, id=name) for name, text in texts.items() if any(script_of(text))]


def script_of(page):
    """Blocks marked sh or python run; one with a file name is saved; the rest are only shown."""
    for language, name, text in BLOCK.findall(page):
        if name:
            yield f"cat > {name} <<'END-OF-FILE'\n{text}END-OF-FILE\n"
        elif language == "python":
            yield f"python - <<'END-OF-FILE'\n{text}END-OF-FILE\n"
        elif language == "sh":
            yield text


@pytest.mark.slow
@pytest.mark.parametrize("page", examples())
def test_the_examples_run(page):
    script = "".join(script_of(page))
    if "\nnode " in f"\n{script}":
        outside.program("node")
    Path("home").mkdir()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-euxo", "pipefail", Path(write("page.sh", script)).resolve()]
    done = subprocess.run(
        command, cwd="home", env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-2000:]
    for language, _, text in BLOCK.findall(page):
        if language == "output":
            assert text in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ]
