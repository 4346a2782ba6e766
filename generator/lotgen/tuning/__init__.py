"""What a profile yields: samples, their figures, advice and a page."""
