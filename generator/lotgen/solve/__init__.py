"""Works out all that follows from a bare puzzle: its solutions, grade, feel and hints.

`ladder` solves a board as a person would, in waves of the five `techniques`, of which `trial` has a
file of its own. It works on a `table` of candidates, which `position` lists. `feel` and `level` sum
a solve up in numbers, and `hints/` turns it into arguments for players. `count` asks CP-SAT for the
number of solutions, and shares no reasoning with the ladder, so that each checks the other.
"""
