"""Scoring a model or a planner on a suite of requests."""
