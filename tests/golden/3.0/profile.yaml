extends: gentle
series: golden
title: Golden Café
start: 2027-01-04
salt: required
language: fr
results: site
days:
  wednesday: {shapes_percent: [30, 50], hidden_percent: [20, 40]}
yearly:
  01-08: {like: tuesday, note: Happy birthday}
dates:
  2027-01-05: {note: Bonjour}
  2027-01-07: {puzzle: "5x4:b4f3a8e3_2a", author: "(name)"}
