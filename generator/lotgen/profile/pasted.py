"""Reads YAML as it was meant, after mail, chat or a word processor has changed its characters.

It also finds unquoted text that YAML would silently cut, since few editors know those rules.
"""

import re
from collections.abc import Collection

import yaml

_ODD_SPACES = "\xa0\u2000-\u200a\u202f\u3000"
# An odd space is a space, except before the # of "Puzzle #1", which it keeps from being a comment.
# A tab is a space, except in a line's indentation, where its width is anyone's guess, and in the
# empty first row of an inline grid.
_INDENT_OR_SPACE = re.compile(
    rf"(?m)(^ *+\t[ \t]*+(?=[^\s#])|(?<=\|\n) ++\t++)|\t|[{_ODD_SPACES}](?!#\d)"
)
_CURLY = r"""(?:[“”„]([^“”„"\n]{0,999})[”“"]|[‘’‚]([^‘\n]{0,999}?)[’‘'])"""
_CURLY_IN_BLOCK = re.compile(rf"(?m){_CURLY}(?=[^\S\n]*+(?:#|$|\0|:\s))")
_CURLY_IN_BRACES = re.compile(rf"(?m){_CURLY}(?=[^\S\n]*+(?:#|$|\0|[:,\]}}]))")
# A comment has a space after its #. Without one, as in `Our #1`, it was probably meant as text.
_FALSE_COMMENT = re.compile(r"[^\S\n]+#+[^\s#\0]")
_TAG_OR_ANCHOR = re.compile(r"!(?!!(?:str|null)\s)|&([\w-]+)")

_QUOTE_IT = 'put text that starts with this character in quotes (")'
# Each key is part of one of PyYAML's messages, and its value says what to do about it.
_CURES = {
    "'\\t'": "indent with spaces, not tabs",
    "quoted scalar": "close the text with a straight quote, like the one that opens it (\" or ')",
    "mapping values": 'check the indentation, and put text that holds ": " in straight quotes (")',
    "expected ','": 'close the bracket, and put text that holds , [ ] { } or # in quotes (")',
    **dict.fromkeys(("cannot start any token", "alias", "anchor", " tag"), _QUOTE_IT),
    "expected ':'": "write a key, a plain colon and a space, as in `size: 8x8`",
}


def compose(text: str) -> yaml.Node | None:
    """Parse pasted text as `yaml.compose` parses clean text. Every line keeps its number."""
    text = re.sub(r"(?m)^(```|~~~)\w*\s*?$", "", text)  # A Markdown fence.
    # Tabs have one clear meaning only if no line is indented with spaces.
    if not re.search(f"(?m)^\t*+[ {_ODD_SPACES}]++[^\\s#]", text):
        text = re.sub("(?m)^\t+", lambda found: " " * len(found[0]), text)
    return yaml.compose(text, Loader=_Loader)


def cut_from(node: yaml.ScalarNode, aliases: Collection[str]) -> str | None:
    """Say what YAML has dropped from a text, if anything. An anchor with an alias is meant."""
    typed = str(node.start_mark.buffer)
    lead = _TAG_OR_ANCHOR.match(typed, node.start_mark.index)
    if lead and lead[1] not in aliases:
        return "the word with & for an anchor" if lead[1] else "the word with ! for a tag"
    if not node.style and _FALSE_COMMENT.match(typed, node.end_mark.index):
        return "the # for a comment"
    return None


def explained(cause: str) -> str:
    """Add the cure to one of PyYAML's messages, if it has a usual one."""
    cure = next((cure for words, cure in _CURES.items() if words in cause), None)
    return f"{cause}; {cure}" if cure else cause


class _Loader(yaml.SafeLoader):
    """Reads the structure of a tidied text, but keeps the values of the typed one.

    PyYAML finds a token's ends with `peek`, and takes its text from the buffer. So `peek` is shown
    a tidied copy of the same length. That keeps a no-break space in a title, and a grid's tabs.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._typed = f"{text}\0"
        spaced = _INDENT_OR_SPACE.sub(lambda found: found[1] or " ", self._typed)
        # PyYAML ends a word inside brackets at any ?, such as a link's. Only one that opens a
        # line has a meaning in YAML.
        self._tidied = re.sub(r"(?m)^( *+\? )|\?", lambda found: found[1] or "q", spaced)

    def peek(self, index: int = 0) -> str:
        return self._tidied[self.pointer + index]

    def scan_plain(self) -> yaml.ScalarToken:
        curly = _CURLY_IN_BRACES if self.flow_level else _CURLY_IN_BLOCK
        found = curly.match(self._typed, self.pointer)
        if not found:
            return super().scan_plain()
        start = self.get_mark()
        self.forward(len(found[0]))
        return yaml.ScalarToken(found[1] or found[2] or "", False, start, start, "'")
