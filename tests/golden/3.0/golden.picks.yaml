# Picks: each date here gets this very board. Bring this file to wherever nightly runs.

# Saturday 9 January 2027
2027-01-09: {state: printed, id: d7f4629cdadb3f62, board: "8x8:8j3a6e6d7_4l5_4d4e9a2j6", reroll: 0}

# Sunday 10 January 2027
2027-01-10: {state: approved, id: 4e92f618ad3ce708, board: "9x9:c5a3b9a5i2a4d4g2b9c6b3g4d4a6i2a2b6a5c", reroll: 1, before: [{board: "9x9:a4c5e2a2c3c5c2a5e8c3b2b4c5e5a4c4c3c5a2e3c5a", reroll: 0}]}

