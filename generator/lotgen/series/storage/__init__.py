"""Keeps a store's files in a `local` folder or a `bucket`, behind one `interface`.

`address` turns what a user wrote after --site into one of the two.
"""
