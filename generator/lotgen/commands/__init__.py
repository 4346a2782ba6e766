"""Holds the command line, which parses options and prints results but has no puzzle logic.

`main` lists the commands, and each has a file of its name. `print` is in `printing`, and the bare
`lotgen` in `make`. They share `options` and `dial` for their options, `inputs` and `pack_checks`
for what they read, `output` for the terminal, and `saving` for the files that they write.
"""
