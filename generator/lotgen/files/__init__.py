"""Defines the files that lotgen publishes, signs them and checks them.

`day`, `index` and `pack` are the models, built on `content` and on the puzzle's `body`. `envelope`
signs them with the `keys` that `keyfile` finds, and `folder` names them in an archive or a site.
`checks` holds a day to its own claims, `rebuild` repeats its search, and `changes` compares it with
its profile. `audit` is `lotgen verify`, which applies those to whole folders.
"""
