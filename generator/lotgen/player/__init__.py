"""Holds the reference player, a set of static files that plays what a site publishes.

In `scripts/`, `element.js` starts a `visit.js`, in which `daily.js`, `practice.js` or `preview.js`
picks the puzzle and `play.js` plays it. The rules, storage and calendar touch no DOM, so Node can
test them. This module turns those sources into the files of one site.

| in a site | is |
| --- | --- |
| `index.html`, `theme.css` | The page and its theme, which the site's owner may take over |
| `lotgen-worker.js` | The service worker, which must lie beside the page to serve it offline |
| `lotgen/VERSION/` | The scripts. VERSION is their hash, so two releases never share an address |
| `lotgen/start.js`, `embed.js` | Loaders for the page and for an embed, which name that version |
| `lotgen/app.webmanifest`, `icon.png` | What a browser needs in order to install the site |
| `lotgen/ping.txt` | An empty file. The requests for it put players' results in the host's log |
| `lotgen/verify.js` | The signature check, for other front ends |
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from html import escape
from pathlib import Path
from string import Template

PAGE = "index.html"
THEME = "theme.css"
ASSETS = "lotgen"

_HERE = Path(__file__).parent
_SIGN = b'<meta name="generator" content="lotgen">'
_STYLES = ("base", "board", "panel", "layout", "dialogs", "motion")
# This matches a comment that has its lines to itself.
_COMMENT = re.compile(r"(?m)^ *(//.*|/\*((?!\*/)[\s\S])*\*/)\n")
_SETTINGS = re.compile(r"(?m)(?<=^const SETTINGS = ).*(?=;$)")


@dataclass(frozen=True)
class PageWords:
    """The words that are shown without the scripts: in link previews, and while they load."""

    language: str
    title: str
    description: str
    loading: str
    stuck: str
    failed: str
    retry: str
    no_script: str


def files(built: Mapping[str, object], words: PageWords, preview: bool) -> dict[str, bytes]:
    """Return the player's files by their path in a site, each after all that it loads.

    `built` holds what the scripts know of the series, in the form that built.js describes.
    """
    scripts = _scripts(built)
    version = hashlib.sha256(repr(scripts).encode()).hexdigest()[:12]
    versioned = {f"{ASSETS}/{version}/{name}": text for name, text in scripts.items()}

    def loader(entry: str) -> str:
        parts = [f"./{version}/{name}" for name in scripts if name != "page.js"]
        messages = {"failed": words.failed, "retry": words.retry}
        return _with_settings("loader.js", entry=f"./{version}/{entry}", parts=parts, **messages)

    page = Template(_read(PAGE)).substitute(
        {name: escape(text) for name, text in asdict(words).items()},
        settings=json.dumps({"preview": True} if preview else {}),
    )
    texts = {
        **versioned,
        f"{ASSETS}/verify.js": _read("scripts/verify.js"),
        f"{ASSETS}/embed.js": loader("element.js"),
        f"{ASSETS}/start.js": loader("page.js"),
        f"{ASSETS}/ping.txt": "",
        f"{ASSETS}/site.css": _read("site.css"),
        f"{ASSETS}/app.webmanifest": _manifest(words),
        THEME: _read(THEME),
        "lotgen-worker.js": _with_settings("worker.js", version=version, scripts=list(versioned)),
        PAGE: page,
    }
    icon = {f"{ASSETS}/icon.png": (_HERE / "icon.png").read_bytes()}
    return icon | {name: text.encode() for name, text in texts.items()}


def is_ours(page: bytes) -> bool:
    """Tell whether lotgen may rewrite a page. Its owner deletes the sign to take it over."""
    return _SIGN in page


def _with_settings(name: str, **settings: object) -> str:
    """Return a script with real values in the place of its stand-in SETTINGS."""
    return _SETTINGS.sub(lambda _: json.dumps(settings), _read(name))


def _manifest(words: PageWords) -> str:
    manifest = {
        "name": words.title,
        "description": words.description,
        "lang": words.language,
        # The page is named, because some hosts serve nothing at the address of a folder.
        "start_url": f"../{PAGE}",
        "scope": "../",
        "display": "standalone",
        "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png"}],
    }
    return json.dumps(manifest)


def _scripts(built: Mapping[str, object]) -> dict[str, str]:
    scripts = {path.name: _bare(path) for path in sorted(_HERE.glob("scripts/*.js"))}
    scripts["built.js"] = f"export const BUILT = {json.dumps({**built, 'style': _style()})};\n"
    return scripts


def _style() -> str:
    rules = "".join(_bare(f"styles/{name}.css") for name in _STYLES)
    # A rem follows a reader who wants larger text, but must not follow a page that shrinks it.
    rules = re.sub(r"([\d.]+)rem\b", lambda rem: f"max({rem[0]}, {16 * float(rem[1]):g}px)", rules)
    # The rules go in a layer, so that any rule of a site's theme wins over them.
    return f"@layer game {{\n{rules}}}"


def _bare(name: str | Path) -> str:
    """Read a source without its comments, which are a third of what a phone would download."""
    return _COMMENT.sub("", _read(name))


def _read(name: str | Path) -> str:
    return (_HERE / name).read_text("utf-8")
