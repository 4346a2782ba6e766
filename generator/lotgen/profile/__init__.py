"""From a YAML profile to what one day must be."""
