"""Makes a series' days, keeps them in an archive, and releases them to a site.

A `store` holds day files over some `storage`, which is a folder or a bucket. The archive is the
private store, and the `site` is the public one. A `run` opens one or both, once the `guards` have
passed the `facts`. With no archive, days are made straight into the site by the same code.

`making` builds days and passes over repeats, and `drafts` decides which stored ones to remake. The
jobs stand on these:

- `nightly` has the account of a night, and uses `schedule`, `release` and `packs`.
- `days` makes and replaces the days that are asked for, and `review` swaps and approves them.
- `rotation` changes keys, and `resigning` vets a revoked key's files against the `ledger`.
- `withdrawal` takes days back, and `status`, with `pins`, says how the series stands.

`page` is the player as a site holds it, `preview` feeds it from an archive, and `starter` holds
what `lotgen init` writes.
"""
