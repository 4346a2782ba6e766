"""Draws boards and solves, as text, SVG, HTML and PDF. Nothing here solves or judges a puzzle.

- `text` and `frame_text` draw for a terminal, and `stepper` and `solves_page` for a browser. A
  `frame` is one picture of a solve.
- `svg` draws a board. `board` holds the measures that every drawing of a clue shares.
- `book`, `booklet` and `slot` each gather the words and sizes of one kind of print, as plain data.
  `pdf` hands that to Typst, with a layout from `layouts/` and the fonts that `fonts` chooses.
- `paper` reads lengths and paper sizes, and `phrases` holds the words that the kinds share.
"""
