extends: daily
series: golden
title: Golden Café
start: 2027-01-04
salt: required
days:
  monday: {size: 5, level: 1}
  wednesday: {shapes_percent: [30, 50], hidden_percent: [20, 40]}
yearly:
  01-08: {like: tuesday, note: Happy birthday}
dates:
  2027-01-07: {puzzle: "?:square . . .\n. . . 6:tall\n. 2 . .", author: "(name)"}
  2027-01-05: {reroll: 1}
