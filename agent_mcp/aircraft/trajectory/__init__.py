"""A fuel-optimal trajectory by NASA's Aviary."""
