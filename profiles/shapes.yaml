# Small symmetric boards on which a clue may give a shape or hide its number. None needs a trial.
# daily.yaml explains the other keys.

series: lot-lines-shapes
title: Lot Lines Shapes

every_day:
  symmetry: [rotate180, mirror, diagonal]
  shapes_percent: [30, 70]   # So many of the clues are square, tall or wide,
  hidden_percent: [10, 45]   # and so many are a ?, which takes any area.
  max_area: 12
  largest_at_least: null
  max_common_percent: null
  max_twos_percent: 35

days:                        # A ? adds much work, so these bands are wider than the levels' own.
  monday: {level: 3, size: 6x6, work: [150, 300], hidden_percent: [0, 30]}
  tuesday: {level: 4, size: 6x6, work: [320, 520]}
  wednesday: {level: 4, size: 7x7, work: [540, 860]}
  thursday: {level: 5, size: 7x7, work: [890, 1400]}
  friday: {level: 5, size: 8x8, work: [1450, 2150]}
  saturday: {level: 5, size: 8x8, work: [2200, 3100]}
  sunday: {level: 5, size: 8x8, work: [3200, 5600]}
