"""Makes a series' days, keeps them in an archive, and releases them to a site.

A `store` holds day files over some `storage`, which is a folder, a bucket or memory. The `archive`
is the private store, and the `site` is the public one. A `run` opens them for a `request`, once the
`guards` have passed the `facts`. A stateless run is the same run over an archive in memory.

`intent` gathers what has been decided and recorded, and from that alone `states` says where each
date stands, and gives the `orders` for what it should be. `making` builds those days, and may store
them. `migration` is all that knows how earlier releases kept an archive. The jobs stand on these:

- `nightly` has the account of a night, and uses `schedule`, `release`, `packs` and `notices`.
- `looking` gives days as they would be, and `days` makes and replaces them.
- `choosing` works out what an editor's action changes, and `picking` records it.
- `rotation` changes keys, and `resigning` vets a revoked key's files against the `ledger`.
- `withdrawal` takes days back, and `status`, with `pins`, says how the series stands.

`page` is the player as a site holds it, and `starter` holds what `lotgen init` writes.
"""
