# A 10x10 week that looks hand-made: motifs, symmetries and counts of numbers vary from day to day.
# daily.yaml explains the keys.

series: lot-lines-crafted
title: Lot Lines Crafted
timezone: America/New_York

every_day:
  style: crafted
  size: 10x10
  max_area: 20
  max_twos_percent: 50

days:
  monday: {level: 2}
  tuesday: {level: 3}
  wednesday: {level: 4}
  thursday: {level: 5}
  friday: {level: 6}
  saturday: {level: 7}
  sunday: {level: 8}
