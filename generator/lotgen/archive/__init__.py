"""Signed day files, their keys, and the folders that hold them."""
