"""Holds players' times against the archive's days, for `lotgen tune --results`.

`games` reads an export, and `cells` reads its dates and times. `times` joins the games to the days
and fits a line through them. `report` says what that shows, and `page` adds a chart.
"""
