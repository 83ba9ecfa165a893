"""The MCP and HTTP face."""
