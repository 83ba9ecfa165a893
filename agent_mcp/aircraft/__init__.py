"""Aircraft analysis: CPACS, and one package with one MCP server for each discipline."""
