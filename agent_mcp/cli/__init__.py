"""The terminal face. Commands import what they need when they run, so that `--help` is instant."""

import io
import sys


def main() -> None:
    from agent_mcp.cli.app import app
    from agent_mcp.cli.output import report_failure
    from agent_mcp.errors import AgentMcpError

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A finished run must not be lost to a "°" on a terminal that cannot show one.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="agent-mcp")
    except AgentMcpError as error:
        report_failure(error, as_json="--json" in sys.argv)
        sys.exit(error.exit_status)
