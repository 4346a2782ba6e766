"""Translates what players read. One gettext catalogue serves hints, print and the player.

`reader` finds and checks a .po file, and gives a `catalogue.Catalogue`, which translates. `labels`
translates the difficulty labels of the shipped profiles. The shipped files are in `catalogues/`.
"""
