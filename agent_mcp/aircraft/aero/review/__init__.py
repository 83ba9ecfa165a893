"""Checking and picturing a flow solution, for the seeker and for `agent-mcp render`."""
