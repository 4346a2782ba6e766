# A rising week for a newspaper's general readers. No day needs a trial.
# daily.yaml explains the keys.

series: lot-lines-gentle
title: Lot Lines Gentle

days:
  monday: {level: 2, size: 6x6, min_area: 1, max_ones: 1}
  tuesday: {level: 3, size: 6x6}
  wednesday: {level: 3, size: 7x7}
  thursday: {level: 4, size: 7x7}
  friday: {level: 4, size: 8x8}
  saturday: {level: 5, size: 8x8}
  sunday: {level: 5, size: 9x9}
