"""Start the bundled discipline servers: `agent-mcp serve-tools`."""

import sys

from agent_mcp.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "serve-tools")
    main()
