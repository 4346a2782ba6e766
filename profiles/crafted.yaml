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
  trial_depth: [0, 2]
  opening_at_least: 1
  max_hint_steps: 5

days:
  monday:
    label: Easy
    effort: [5, 16]
    opening_at_least: 3
    max_hint_steps: 0
  tuesday:
    label: Easy
    effort: [22, 40]
    opening_at_least: 2
    max_hint_steps: 1
  wednesday:
    label: Medium
    effort: [50, 80]
    opening_at_least: 2
    max_hint_steps: 2
  thursday:
    label: Medium
    effort: [95, 140]
    max_hint_steps: 2
  friday:
    label: Hard
    effort: [165, 230]
    max_hint_steps: 3
  saturday:
    label: Hard
    effort: [270, 370]
    max_hint_steps: 4
  sunday:
    label: Expert
    effort: [430, 700]
