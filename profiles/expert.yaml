# Large boards that each need a trial, with hints of at most six steps. daily.yaml explains the keys.

series: lot-lines-expert
title: Lot Lines Expert

days:
  monday: {level: 6, size: 10x10}
  tuesday: {level: 7, size: 10x10}
  wednesday: {level: 7, size: 11x11}
  thursday: {level: 7, size: 12x12}
  friday: {level: 8, size: 12x12}
  saturday: {level: 8, size: 14x14}
  sunday: {level: 9, size: 14x14}
