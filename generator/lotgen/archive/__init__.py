"""Signed day files, the archive that keeps them, and the site that publishes them."""
