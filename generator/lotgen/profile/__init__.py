"""From YAML to one day's resolved limits."""
