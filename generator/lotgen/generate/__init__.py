"""Turns a day's plan into a proved and graded puzzle.

A `recipe` gathers what decides a day, and gives its seed, which a secret `salt` may change.
`pipeline` gives the seed to the `search`, and proves the board that comes back. If none does,
`easing` finds limits that would work. `packs` does all that for many puzzles at once, and
`date_boards` keeps a pack from repeating a date.
"""
