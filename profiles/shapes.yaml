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

days:
  monday: {level: 2, size: 6x6, hidden_percent: [0, 25]}
  tuesday: {level: 3, size: 6x6}
  wednesday: {level: 4, size: 6x6}
  thursday: {level: 4, size: 7x7}
  friday: {level: 5, size: 7x7}
  saturday: {level: 5, size: 8x8}
  sunday: {level: 5, size: 8x8, work: [2200, 3400]}
