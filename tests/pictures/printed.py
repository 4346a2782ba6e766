"""Pages of a book, and a newspaper's slots."""

import subprocess
from io import BytesIO

from PIL import Image, ImageOps

from tests.kit import outside, pdfs
from tests.kit.command import write

PROFILE = "--profile daily"


def make(studio):
    studio.lotgen(f"pack {PROFILE} --count 100 -o first.json")
    studio.lotgen("print first.json -o first.pdf")
    texts = pdfs.texts("first.pdf")
    medium, nudges, answers = (
        next(at for at, text in enumerate(texts, 1) if text.startswith(heading))
        for heading in ("Medium", "Nudges", "Answers")
    )
    pages = (1, medium, nudges - 3, nudges, answers)
    studio.save("book.png", *(drawn("first.pdf", page, 60, 1) for page in pages))
    studio.lotgen(f"print {PROFILE} --date 2040-01-06 --days 2 --slot 80x120mm -o tall.pdf")
    write("fr.yaml", "extends: gentle\nseries: gazette\ntitle: Le Shikaku du jour\nlanguage: fr")
    studio.lotgen("print --profile fr.yaml --date 2040-01-07 --slot 160x70mm -o wide.pdf")
    slots = [("tall.pdf", 1), ("tall.pdf", 2), ("wide.pdf", 1)]
    studio.save("slots.png", *(drawn(name, page, 90, 0) for name, page in slots))


def drawn(path, page, dots_per_inch, edge):
    """Draw a page large and then shrink it, as poppler rounds thin lines to whole pixels."""
    options = ["-png", "-r", 4 * dots_per_inch, "-f", page, "-l", page]
    command = [outside.program("pdftoppm"), *map(str, options), path]
    large = Image.open(BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    png = BytesIO()
    ImageOps.expand(large.reduce(4), edge, "#999").save(png, "png")
    return png.getvalue()
