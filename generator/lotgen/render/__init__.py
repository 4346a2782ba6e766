"""Draws boards and solves, as text, SVG, HTML and PDF. Nothing here solves or judges a puzzle.

- `text` and `frame_text` draw for a terminal, and `stepper` and `exhibit` for a browser. A
  `frame` is one picture of a solve.
- `svg` draws a board. `board` holds the measures that every drawing of a clue shares.
- `book`, `booklet`, `slot` and `drawing` each gather the words and sizes of one kind of print, as
  plain data. For a book, `grids` and `binding` also decide what goes on which page.
- `pdf` hands that data to Typst, with a layout from `template` and the fonts that `fonts` chooses.
- `paper` reads lengths and paper sizes, and `phrases` holds the words that the kinds share.
"""
