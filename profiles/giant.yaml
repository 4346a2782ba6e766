# One large board a day. daily.yaml explains the keys.

series: lot-lines-giant
title: Lot Lines Giant
timezone: America/New_York

every_day:
  label: Giant
  size: 30x30
  max_area: 16
  largest_at_least: 14
  max_twos_percent: 25
  max_same_percent: 50
  techniques: {required: [trial]}
  trial_depth: [0, 2]
