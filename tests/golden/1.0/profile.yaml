extends: daily
series: golden
title: Golden Café
start: 2027-01-04
dates:
  2027-01-05: {reroll: 1}
  2027-01-07: {puzzle: "5x4:b4f3a8e3_2a", author: "(name)"}
