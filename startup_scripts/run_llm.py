"""Start the swarm: `agent-mcp serve`, or with --interactive, `agent-mcp chat`."""

import sys

from agent_mcp.cli import main

if __name__ == "__main__":
    options = [option for option in sys.argv[1:] if option != "--interactive"]
    sys.argv[1:] = ["chat" if "--interactive" in sys.argv else "serve", *options]
    main()
