"""Keeps a store's files in a `local` folder, a `bucket` or `memory`, behind one `interface`.

`address` turns what a user wrote after --site into a folder or a bucket.
"""
