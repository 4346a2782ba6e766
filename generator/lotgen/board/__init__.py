"""Defines the board and its parts, which every other package uses.

`puzzle` defines cells, rectangles, clues and puzzles, and `candidates` lists the rectangles that a
clue may take. `masks` holds sets of cells as integers, for the solvers. `turns` and `symmetry` turn
and mirror a board, and `stored` says how its parts are written in a published file.
"""
