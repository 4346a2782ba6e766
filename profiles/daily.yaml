# Lot Lines: a week in which every day is more work than the one before.
#
# To change it, start a file of your own with `extends: daily`. Then try it:
#   lotgen tune --profile YOUR-FILE                          what each weekday yields
#   lotgen --profile YOUR-FILE --date 2027-03-04 --dry-run   one day's board

series: lot-lines            # Seeds the puzzles: another name gives other boards.
title: Lot Lines
timezone: America/New_York   # Decides only what "today" is.

rules:                       # For front ends. They do not change the boards.
  id: lot-lines/1
  input: draw                # Or choose: pick each rectangle from those offered.
  hints: 3
  gold: {hints: 0, over_par: 2}     # Par is the count of numbers on the board.
  silver: {hints: 1, over_par: 6}

# level       from 1 to 9, is the dial for difficulty. A size and a level make a whole day.
# size        is width x height.
# max_area    is the largest number allowed.
# techniques  are what the solver must need (required) and may use (allowed).
days:
  monday:
    level: 2
    size: 6x6
    max_area: 6
    min_area: 1
    max_ones: 1              # A single 1 is a way in.
    techniques: {required: [only_cover]}
  tuesday:
    level: 3
    size: 6x6
    max_area: 8
    techniques: {required: [only_cover]}
  wednesday:
    level: 4
    size: 7x7
    max_area: 9
    techniques: {required: [only_cover]}
  thursday:
    level: 5
    size: 7x7
    max_area: 10
    techniques: {required: [shared_cells], allowed: [one_fit, only_cover, shared_cells]}
  friday:
    level: 6
    size: 8x8
    max_area: 12
    techniques: {required: [trial]}
  saturday:
    level: 7
    size: 8x8
    max_area: 12
    techniques: {required: [trial]}
  sunday:
    level: 8
    size: 9x9
    max_area: 14
    techniques: {required: [trial]}

# from:                      # Retuning that starts on a date and leaves earlier days alone.
#   2027-03-01:
#     sunday: {level: 9}
# yearly:                    # Changes that come back each year.
#   12-25: {like: sunday, note: Merry Christmas}
# dates:                     # One-off changes.
#   2027-01-01: {size: 12x12}
#   2027-02-14: {puzzle: "https://puzz.link/p?shikaku/4/4/4h4n4h4", author: "(name)"}
