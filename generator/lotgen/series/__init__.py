"""A series' days: made, kept in an archive, and released to a site.

A `store` holds day files over some `storage`, which is a folder or a bucket. The archive is the
private store, and the `site` is the public one. A `run` opens one or both behind the `guards`. With
no archive the site is where days are kept too, and the same code serves both ways.

`making` builds days and passes over repeats, and `drafts` decides which stored ones to remake. On
these stand the jobs: `nightly`, which has the account of a night, with its `schedule` and `packs`;
`review` for an editor; `rotation` and `resigning` for keys; `withdrawal`; and `status`, with
`pins`. `page` is the player as a site holds it, and `preview` serves it from an archive.
"""
