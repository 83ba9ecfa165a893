"""Run records, their store and their reports."""
