"""The vocabulary: puzzles, rectangles and candidates."""
