"""Reads and writes the forms in which other people keep a puzzle.

`reader` recognises the form and calls its decoder: `puzzlink`, `tatham`, `pzprv3`, `markup`,
`json_forms` or `grid`. `pasted` frees a grid's rows from code, and `table` finds them in text.
`json_fields` names the fields of JSON, and `cells` holds what text and JSON share. `bounds` has the
limits that all forms are held to. `writers` lists the forms that can be written, and `caption`
reads a title or an author.
"""
