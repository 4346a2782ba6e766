"""Writes the page of `solve --html` and `rerolls --html`: solves, side by side."""

from collections.abc import Iterable
from html import escape

from lotgen.render.stepper import stepper_head


def solves_page(title: str, sections: Iterable[tuple[str, str]]) -> str:
    """Return a self-contained page. Each section is a heading in plain text, and its markup."""
    body = "\n".join(
        f"<section><h2>{escape(heading)}</h2>\n{markup}</section>" for heading, markup in sections
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>
body {{ font: 15px/1.45 system-ui, sans-serif; color: #1c1c1c; background: #fff; }}
main {{ max-width: 72rem; margin: 1rem auto; padding: 0 .5rem; }}
main > div {{ display: grid; gap: 1rem 2rem; }}
main > div {{ grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); }}
h1 {{ font-size: 1.3rem; overflow-wrap: anywhere; }}
h2 {{ font-size: 1rem; overflow-wrap: anywhere; }}
section > svg {{ max-width: 100%; height: auto; }}
</style>
{stepper_head()}
</head>
<body>
<main>
<h1>{escape(title)}</h1>
<div>
{body}
</div>
</main>
</body>
</html>
"""
