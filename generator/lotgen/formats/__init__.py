"""Other people's ways to write a puzzle down."""
