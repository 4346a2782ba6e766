# Lot Lines: a week in which every day takes more effort than the one before.
#
# Try a change:   lotgen tune --profile THIS-FILE            (what each weekday yields)
#                 lotgen --profile THIS-FILE --date 2027-03-04 --dry-run
# Days already in the archive stay as they are, until you remake them with --replace.
# To keep your changes apart from ours, start your own file with `extends: daily`.

series: lot-lines            # Seeds the puzzles: another name gives other boards.
title: Lot Lines
timezone: America/New_York   # Decides only what "today" is.
# start: 2027-01-01          # The first day that nightly makes. Left out: the day it first runs.

rules:                       # For front ends. They do not change the boards.
  id: lot-lines/1
  input: draw                # Or choose: pick each rectangle from those offered.
  hints: 3
  gold: {hints: 0, over_par: 2}     # Par is the count of numbers on the board.
  silver: {hints: 1, over_par: 6}

every_day:                   # Holds for each weekday that does not say otherwise.
  min_area: 2                # The smallest number.
  max_twos_percent: 25       # At most this share of the numbers are 2s,
  max_same_percent: 50       # and at most this share have any one value.
  symmetry: none             # Of the numbers' positions. Or rotate180, rotate90, mirror, diagonal.

# size               width x height, from 2x2 to 50x50
# max_area           the largest number allowed
# largest_at_least   some number is at least this large
# techniques         what the solver may use (allowed) and must need (required). Easiest first:
#   one_fit            a number fits only one way
#   only_cover         only one rectangle can cover some cell
#   shared_cells       a number covers some cell whichever way it goes, so no other can
#   only_owner         only one number can reach some cell, so it must
#   trial              trying a rectangle leads to a dead end, so it is wrong
# trial_depth        rounds of forced moves before the deepest trial shows its dead end
# chain              waves in the solve. A wave applies the easiest technique everywhere at once.
# effort             how much a player must look past, for each number. Turn this first, and keep
#                    the days' bands apart: then every week rises.
# opening_at_least   rectangles that can be drawn at first sight
# max_coast_percent  the share of the board that may fall by itself after the last idea
# max_hint_steps     the most steps in a hint's argument
# A range is [low, high]; one number means exactly that; null lifts a limit.
days:
  monday:
    label: Easy
    size: 6x6
    max_area: 6
    largest_at_least: 6
    min_area: 1
    max_ones: 1              # A single 1 is a way in.
    techniques:
      allowed: [one_fit, only_cover]
      required: [only_cover]
    chain: [3, 5]
    effort: [6, 14]
    opening_at_least: 3
    max_coast_percent: 50
  tuesday:
    label: Easy
    size: 6x6
    max_area: 8
    largest_at_least: 8
    techniques:
      allowed: [one_fit, only_cover]
      required: [only_cover]
    chain: [6, 7]
    effort: [24, 38]
    opening_at_least: 2
    max_coast_percent: 50
  wednesday:
    label: Medium
    size: 7x7
    max_area: 9
    largest_at_least: 8
    techniques:
      allowed: [one_fit, only_cover]
      required: [only_cover]
    chain: [8, 9]
    effort: [50, 75]
    opening_at_least: 2
    max_coast_percent: 40
  thursday:
    label: Medium
    size: 7x7
    max_area: 10
    largest_at_least: 9
    techniques:
      allowed: [one_fit, only_cover, shared_cells]
      required: [shared_cells]
    chain: [10, 11]
    effort: [105, 145]
    opening_at_least: 2
    max_coast_percent: 40
    max_hint_steps: 2
  friday:
    label: Hard
    size: 8x8
    max_area: 12
    largest_at_least: 10
    techniques:
      allowed: [one_fit, only_cover, shared_cells, only_owner, trial]
      required: [trial]
    trial_depth: 0
    chain: [12, 14]
    effort: [185, 245]
    opening_at_least: 1
    max_coast_percent: 40
    max_hint_steps: 3
  saturday:
    label: Hard
    size: 8x8
    max_area: 12
    largest_at_least: 10
    techniques:
      allowed: [one_fit, only_cover, shared_cells, only_owner, trial]
      required: [trial]
    trial_depth: [0, 1]
    chain: [15, 17]
    effort: [350, 450]
    opening_at_least: 1
    max_coast_percent: 40
    max_hint_steps: 4
  sunday:
    label: Expert
    size: 9x9
    max_area: 14
    largest_at_least: 12
    techniques:
      allowed: [one_fit, only_cover, shared_cells, only_owner, trial]
      required: [trial]
    trial_depth: [1, 2]
    chain: [18, 26]
    effort: [560, 800]
    opening_at_least: 1
    max_coast_percent: 40
    max_hint_steps: 5

# Retuning that starts on a date and leaves earlier days alone:
# from:
#   2027-03-01:
#     sunday: {effort: [600, 850]}

# Changes that come back each year:
# yearly:
#   12-25: {include: [12], max_area: 12, note: Merry Christmas}

# One-off changes:
# dates:
#   2027-01-01: {symmetry: mirror}
#   2027-02-14: {puzzle: "https://puzz.link/p?shikaku/4/4/4h4n4h4", author: "(name)"}
#   2027-02-20: {reroll: 1}    # Another board within the same limits.
