"""Pages of a book, and a newspaper's slots."""

import subprocess
from io import BytesIO

from PIL import Image, ImageOps

from tests.kit import outside, pdfs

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
    studio.lotgen(f"{PROFILE} --date 2027-01-09 --days 2")
    studio.lotgen(f"convert 2027-01-10 {PROFILE} --to pdf --width 80mm -o today.pdf")
    studio.lotgen(f"convert 2027-01-09 {PROFILE} --to pdf --width 45mm --answer -o answer.pdf")
    studio.save("slots.png", *(drawn(name, 1, 120, 0) for name in ("today.pdf", "answer.pdf")))


def drawn(path, page, dots_per_inch, edge):
    """Draw a page large and then shrink it, as poppler rounds thin lines to whole pixels."""
    options = ["-png", "-r", 4 * dots_per_inch, "-f", page, "-l", page]
    command = [outside.program("pdftoppm"), *map(str, options), path]
    large = Image.open(BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    png = BytesIO()
    ImageOps.expand(large.reduce(4), edge, "#999").save(png, "png")
    return png.getvalue()
