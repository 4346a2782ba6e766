# Small symmetric boards on which a clue may give a shape or hide its number. None needs a trial.
# daily.yaml explains the other keys.

series: lot-lines-shapes
title: Lot Lines Shapes

every_day:
  symmetry: [rotate180, mirror, diagonal]
  shapes_percent: [35, 80]   # So many of the clues are square, tall or wide,
  hidden_percent: [10, 45]   # and so many are a ?, which takes any area.
  max_area: 12
  largest_at_least: null
  max_common_percent: null
  max_twos_percent: 35

days:                        # A ? adds much work, so these bands are wider than the levels' own.
  monday: {level: 2, size: 6x6, work: [70, 165], opening_at_least: 1, hidden_percent: [0, 30]}
  tuesday: {level: 3, size: 6x6, work: [170, 300], opening_at_least: 1}
  wednesday: {level: 3, size: 7x7, work: [310, 500]}
  thursday: {level: 4, size: 7x7, work: [520, 900]}
  friday: {level: 5, size: 7x7, work: [920, 1500]}
  saturday: {level: 5, size: 8x8, work: [1550, 2500]}
  sunday: {level: 5, size: 8x8, work: [2600, 4800]}
