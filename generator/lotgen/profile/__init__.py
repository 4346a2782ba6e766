"""Turns a YAML profile into a plan, which says what one day must be.

`pasted` and `nodes` read the YAML with the line of each key, `model` and `values` check the keys,
and `pins` reads the puzzles and layouts that they name. `layers` puts the entries of files that
extend each other in order, and the `loader` lays them one at a time over a day's `settings`. `plan`
turns those into `limits`, taking what is not written from the day's level, as `levels` defines it.

`contradictions`, `layouts` and `clash` refuse limits that no board can meet, before any search.
`misses` says how far a board is from them. `entries` writes a date's entry for an editor to paste.
"""
