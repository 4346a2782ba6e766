"""What a published file holds: one set of models, which writes, checks and gives the schemas."""
