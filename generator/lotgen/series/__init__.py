"""The private store of a series: its folder, state, batches of days and key rotation."""
