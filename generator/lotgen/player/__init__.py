"""The reference player: static files that read only what a site publishes."""

from importlib.resources import files as package_files

PAGE = "index.html"
ASSETS = "lotgen"

_SIGN = b'<meta name="generator" content="lotgen">'
_SETTINGS = '<script type="application/json" id="settings">%s</script>'


def files(settings: str = "{}") -> dict[str, bytes]:
    """By their path in a site. The page comes last, after all that it loads."""
    root = package_files(__name__)
    assets = sorted((root / ASSETS).iterdir(), key=lambda each: each.name)
    page = (root / PAGE).read_text("utf-8").replace(_SETTINGS % "{}", _SETTINGS % settings)
    return {
        **{
            f"{ASSETS}/{each.name}": each.read_bytes()
            for each in assets
            if each.name.endswith((".js", ".css"))
        },
        PAGE: page.encode(),
    }


def is_ours(page: bytes) -> bool:
    """A page without the sign is someone's own, and is left alone."""
    return _SIGN in page
