"""Puzzles as people save and paste them."""
