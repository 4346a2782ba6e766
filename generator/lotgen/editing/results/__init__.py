"""Holds how people played against the archive's days, for `lotgen tune --results`.

`sources` opens a file and tells its kind. `logs` reads logs and JSON Lines, and `exports` reads
CSV, whose dates and times `cells` reads. Each yields a `game` at a time, and `tally` counts them by
day. `outliers` finds the days that are out of line, `retuning` the weekdays to change, and `fit`
how time follows work. `report` says all that, and `page` adds a chart.
"""
