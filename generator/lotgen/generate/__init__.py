"""What decides a puzzle, and the pipeline that proves it."""
