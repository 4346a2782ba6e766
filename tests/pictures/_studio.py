"""What a module of pictures works with: the real command, a browser, and docs/pictures."""

import os
from contextlib import ExitStack, chdir, contextmanager
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

from tests.kit.browser import chromium
from tests.kit.command import ROOT, process

PICTURES = ROOT / "docs/pictures"
# Pixels between pictures that stand side by side.
_GAP = 24


class Studio:
    def __init__(self, stack):
        self._stack = stack

    def lotgen(self, line, code=0):
        return process(line, code)

    @cached_property
    def _browser(self):
        return self._stack.enter_context(chromium())

    def page(self, file=None, **device):
        """A Playwright page on a device of its own, which shows the file if one is given."""
        page = self._browser.new_context(**device).new_page()
        if file:
            page.goto(Path(file).resolve().as_uri())
        return page

    def save(self, name, *pngs, across=None):
        """Writes docs/pictures/NAME from the bytes of one PNG, or of several in rows."""
        images = [Image.open(BytesIO(png)) for png in pngs]
        across = across or len(images)
        width, height = (max(image.size[axis] for image in images) + _GAP for axis in (0, 1))
        down = -(-len(images) // across)
        sheet = Image.new("RGB", (across * width - _GAP, down * height - _GAP), "white")
        for at, image in enumerate(images):
            sheet.paste(image, (at % across * width, at // across * height))
        PICTURES.mkdir(exist_ok=True)
        # A palette keeps the repository small.
        sheet.quantize(256, Image.Quantize.MEDIANCUT).save(PICTURES / name, optimize=True)
        print(PICTURES.relative_to(ROOT) / name)


@contextmanager
def studio():
    """No picture shows the user's key, archive or settings."""
    with TemporaryDirectory() as folder, chdir(folder), ExitStack() as stack:
        own = {name: value for name, value in os.environ.items() if not name.startswith("LOTGEN_")}
        own |= {"HOME": folder, "XDG_CONFIG_HOME": f"{folder}/.config"}
        stack.enter_context(patch.dict(os.environ, own, clear=True))
        yield Studio(stack)
