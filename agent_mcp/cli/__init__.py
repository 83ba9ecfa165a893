"""The terminal face. Commands import what they need when they run, so that `--help` is instant."""

import io
import sys

import typer

from agent_mcp.cli import interpreter, output
from agent_mcp.errors import AgentMcpError, InputError


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A finished run must not be lost to a "°" on a terminal that cannot show one.
        sys.stdout.reconfigure(errors="replace")
    with interpreter.tuned():
        status = _run(as_json="--json" in sys.argv)
    sys.exit(status)


def _run(as_json: bool) -> int:
    from agent_mcp.cli.app import app

    try:
        status: int = app(prog_name="agent-mcp", standalone_mode=False) or 0
    except typer.TyperException as misuse:
        message = misuse.format_message()
        if message.startswith("Usage: "):  # a command given with nothing after it
            output.note(message)
            return InputError.exit_status
        failure: AgentMcpError = InputError(_with_mend(message, misuse))
    except AgentMcpError as error:
        failure = error
    except OSError as error:
        failure = AgentMcpError(str(error))
    except Exception as error:
        if as_json:
            output.report_failure(AgentMcpError(f"{type(error).__name__}: {error}"), as_json)
        raise
    else:
        if status == output.INTERRUPTED_STATUS:
            output.note("Interrupted.")
            if as_json:
                output.print_json({"status": "cancelled"})
        return status
    output.report_failure(failure, as_json)
    return failure.exit_status


def _with_mend(message: str, misuse: typer.TyperException) -> str:
    command = getattr(getattr(misuse, "ctx", None), "command_path", "agent-mcp")
    sentence = message if message.endswith((".", "?")) else f"{message}."
    quotes = " Put text that has spaces in quotes." if "extra argument" in message else ""
    return f"{sentence}{quotes} See `{command} --help`."
