"""Holds the editor's tools, and the pages that show their results.

`solving` counts and grades any puzzle, and `rerolls` does so for the boards that a date could have.
`desk` is the month that `lotgen play` shows, `preview` feeds the player from the same days, and
`server` offers both on loopback. `markup` fills the templates of every page.

`tuning` samples a profile, `results` reads how people played, and `repair` mends a puzzle. The
first two use `stats`, and fill a `report`, which the terminal prints and `pages` turns into HTML.
`lessons` and `front_matter` prepare the words of a book.
"""
