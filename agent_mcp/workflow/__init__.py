"""Workflows: their file format, validation, execution and gates. No model is involved."""
