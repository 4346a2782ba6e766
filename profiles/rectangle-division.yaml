# A second game on one fixed board: the player chooses each rectangle instead of drawing it.
# daily.yaml explains the keys.

series: rectangle-division
title: Rectangle Division
timezone: America/New_York

rules:
  id: rectangle-division/1
  input: choose

every_day:
  label: Easy
  puzzle: "4x4:4b4h4b4"
