"""The seeded search for a board inside one day's limits."""
