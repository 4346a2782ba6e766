"""Holds the plumbing, which knows nothing of puzzles.

`text`, `dates` and `strict_json` read input, and `records` declares the parts of JSON files. `disk`
writes files safely, `workers` runs jobs in parallel, and a `reporter` tells the user how they go.
`extras` says how to install an optional dependency.
"""
