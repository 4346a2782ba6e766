# A 10x10 week in the style of printed collections: the numbers' positions survive a half turn.
# daily.yaml explains the keys.

series: lot-lines-classic
title: Lot Lines Classic
timezone: America/New_York

every_day:
  size: 10x10
  symmetry: rotate180
  max_area: 12
  largest_at_least: 10
  max_twos_percent: 25
  max_same_percent: 50

days:
  monday:
    label: Easy
    techniques: {allowed: [one_fit, only_cover], required: [only_cover]}
    chain: [5, 8]
  tuesday:
    label: Easy
    techniques: {allowed: [one_fit, only_cover], required: [only_cover]}
    chain: [9, 11]
  wednesday:
    label: Medium
    techniques: {allowed: [one_fit, only_cover, shared_cells], required: [shared_cells]}
    chain: [12, 13]
  thursday:
    label: Medium
    techniques: {allowed: [one_fit, only_cover, shared_cells, only_owner], required: [only_owner]}
    chain: [14, 15]
  friday:
    label: Hard
    max_area: 14
    techniques: {required: [trial]}
    trial_depth: 0
    chain: [16, 18]
  saturday:
    label: Hard
    max_area: 14
    techniques: {required: [trial]}
    trial_depth: 1
    chain: [19, 21]
  sunday:
    label: Expert
    max_area: 16
    largest_at_least: 12
    techniques: {required: [trial]}
    trial_depth: [1, 2]
    chain: [23, 32]
