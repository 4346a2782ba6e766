"""What a profile yields, and what to change in it."""
