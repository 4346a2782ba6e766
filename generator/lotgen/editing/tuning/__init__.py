"""Shows what a profile yields, for `lotgen tune`.

`sampling` makes sample boards of each weekday, and `figures` measures them. `weeks` works out
whether the week rises, `advice` what the editor could change, and `comparison` how two profiles
differ. `report` gathers all that for the terminal and for JSON, and `page` adds charts and boards.
"""
