"""The human-style solver: techniques, waves, grades and effort."""
