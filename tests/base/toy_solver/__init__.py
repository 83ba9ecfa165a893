"""Job functions that behave as solvers do at their worst."""
