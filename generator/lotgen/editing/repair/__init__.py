"""Finds the sound puzzles that are nearest to one that is not, for `lotgen repair`.

`search` tries the small changes that `edits` lists, and ranks the boards that are sound. A board
that has solutions, but is ambiguous in several places, goes to `places`, which mends each in turn.
"""
