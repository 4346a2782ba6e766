"""Finds the board that a seed gives inside one day's limits.

The search has four phases.

1. It makes a sketch: a board with a planted answer. `scatter` cuts the board at random (`tiling`)
   and drops a number into each rectangle. `filling` starts from where the numbers stand, and picks
   an answer for them (`covering`). The layout is the profile's own, a symmetric one (`layouts`), or
   one that looks hand-made (`motifs`, `palettes`). `disguise` gives some clues a shape or hides
   their number.
2. The `judge` gives a `verdict`: how far the sketch is from the limits, and where a change would
   help. It looks for the sketch's knot (`knots`), which is quick and turns most sketches away, and
   then runs the ladder. The planted answer is one solution, so a ladder that finishes shows that
   there is no other. Last, a board's `pace` should be like that of the others of its level.
3. The `climb` recuts a patch (`patches`) or moves a number there, and keeps the change unless the
   board gets clearly further away. When it stops getting nearer, it goes back to phase 1. So each
   day's hard part grows from its own seed.
4. `search` decides how long all that may go on, first with the day's aims and then without them. If
   it gives up, `shortfall` says what was reached.

Every choice is a draw from the seed's `stream`, in integers, and work is counted in steps instead
of seconds. So a seed gives the same board on every machine.
"""
