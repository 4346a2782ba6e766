"""One hint per rectangle, each with an argument that stands alone."""
