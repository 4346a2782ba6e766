# Your series. It holds no secret, but whoever can read it or the picks beside it sees their boards.
#
# In this folder, lotgen finds this file by itself.
# Preview a day:   lotgen --date tomorrow --dry-run
# Judge a change:  lotgen tune

# The shipped week, from an easy Monday to an expert Sunday. Keys here win over its own.
extends: $base

# It seeds the puzzles, and players' saved games go by it. Never change it once days are out.
series: "$series"

# What players see.
title: "$title"

# A day begins at midnight in this zone.
timezone: $timezone

# The first day. nightly makes every day from here on, so an outage leaves no gap.
start: $start

# Refuse to make or preview a day without the series' secret, which is in a file beside the key
# or in LOTGEN_SALT. With `none`, anyone who has this file can compute your future puzzles.
salt: required

# Retuning that starts on a date and leaves earlier days alone:
# from:
#   2040-03-01:
#     monday: {label: Gentle}

# One-off changes:
# dates:
#   2040-02-14: {puzzle: "https://puzz.link/p?shikaku/4/4/4h4n4h4", author: "(name)"}
#   2040-02-20: {reroll: 1}    # Another board within the same limits.
