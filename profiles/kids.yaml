# Small boards with small numbers, for children and first steps. daily.yaml explains the keys.

series: lot-lines-kids
title: Lot Lines for Kids

every_day:
  max_area: 6
  min_area: 1
  max_ones: 2                # A 1 is a way in, and gives these small sizes many more boards.

days:                        # Where two days share a level, `work` keeps them in order.
  monday: {level: 1, size: 4x4, work: [4, 14], max_area: 8, max_ones: 3, max_twos_percent: 40}
  tuesday: {level: 1, size: 5x5, work: [15, 32]}
  wednesday: {level: 2, size: 5x5, work: [34, 58]}
  thursday: {level: 2, size: 5x5, work: [60, 88]}
  friday: {level: 2, size: 6x6, work: [90, 128]}
  saturday: {level: 2, size: 6x6, work: [130, 170]}
  sunday: {level: 3, size: 6x6, max_area: 8}
