"""Translates the difficulty labels that lotgen and its shipped profiles use."""

from lotgen.language.catalogue import Catalogue


def translated_label(label: str, language: Catalogue) -> str:
    """Translate a shipped label. Any other is an editor's own, and stands as written."""
    known = {
        "Beginner": language.gettext("Beginner"),
        "Easy": language.gettext("Easy"),
        "Medium": language.gettext("Medium"),
        "Hard": language.gettext("Hard"),
        "Expert": language.gettext("Expert"),
        "Giant": language.gettext("Giant"),
    }
    return known.get(label, label)
