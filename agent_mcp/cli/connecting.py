"""`agent-mcp connect`, for a client of ours, and `agent-mcp login`, for a server of the user's."""

import json
import os
import re
import shlex
import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from agent_mcp.cli import output
from agent_mcp.cli.options import Folders, Model, Yaml
from agent_mcp.errors import InputError

_PASSED_ON = (
    *("AGENT_MCP_HOME", "AGENT_MCP_MODEL", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
    *("OLLAMA_HOST", "OLLAMA_MODELS", "OLLAMA_CONTEXT_LENGTH"),
)
"""A desktop client is not started from this shell, and so lacks these."""


class Client(StrEnum):
    CLAUDE_DESKTOP = "claude-desktop"
    CLAUDE_CODE = "claude-code"
    CURSOR = "cursor"
    VSCODE = "vscode"


_WHERE = {
    Client.CLAUDE_DESKTOP: "Add this to claude_desktop_config.json (Settings, Developer, Edit "
    "Config), and restart Claude:",
    Client.CLAUDE_CODE: "Run this:",
    Client.CURSOR: "Add this to ~/.cursor/mcp.json:",
    Client.VSCODE: "Add this to .vscode/mcp.json:",
}


def connect(
    client: Annotated[Client, typer.Argument(help="The program whose model is to use the tools.")],
    yaml: Yaml = None,
    model: Model = None,
    folders: Folders = None,
) -> None:
    """Print the entry by which a desktop client starts the swarm. Changes no file."""
    from agent_mcp.config import load_settings

    settings = load_settings(yaml, model=model)
    # By its Python, since the client's PATH is not this shell's.
    command = [sys.executable, "-P", "-m", "agent_mcp", "serve", "--stdio"]
    command += ["--yaml", str(settings.source)] if settings.source else []
    command += ["--model", model] if model else []
    command += [word for folder in folders or () for word in ("--folder", str(folder))]
    environment = {name: os.environ[name] for name in _PASSED_ON if os.environ.get(name)}
    # The file's `python` or `npx` is the one that this shell would find.
    if any(each.command and os.sep not in each.command[0] for each in settings.servers):
        environment["PATH"] = os.environ["PATH"]
    distribution = os.environ.get("WSL_DISTRO_NAME")
    if distribution and client == Client.CLAUDE_DESKTOP:
        # It runs in Windows, unlike an editor's own server or Claude Code.
        assignments = [f"{name}={value}" for name, value in environment.items()]
        command, environment = (
            ["wsl.exe", "-d", distribution, "-e", "env", *assignments, *command],
            {},
        )
    entry: dict[str, Any] = {"command": command[0], "args": command[1:]}
    entry |= {"env": environment} if environment else {}
    output.note(_WHERE[client])
    if client == Client.CLAUDE_CODE:
        typed = json.dumps({"type": "stdio", **entry})
        print(shlex.join(["claude", "mcp", "add-json", "--scope", "user", settings.name, typed]))
    elif client == Client.VSCODE:
        output.print_json({"servers": {settings.name: {"type": "stdio", **entry}}})
    else:
        output.print_json({"mcpServers": {settings.name: entry}})
    if settings.source and (needed := _variables_in(settings.source.read_bytes())):
        output.note(f'The configuration also reads {", ".join(needed)}; add each under "env".')


def _variables_in(configuration: bytes) -> list[str]:
    """Their values may be secrets, so they are not printed."""
    names = re.findall(rb"\$\{(?:env:)?(\w+)\}", re.sub(rb"(?:^|\s)#.*", b"", configuration))
    return sorted({name.decode() for name in names} - {*_PASSED_ON, "HOME"})


def login(
    name: Annotated[
        str | None, typer.Argument(help="The server, if the file has several URLs.")
    ] = None,
    yaml: Yaml = None,
) -> None:
    """Sign in to a tool server that uses OAuth. The tokens are kept, and renew themselves."""
    import asyncio

    from agent_mcp.config import BUNDLED, load_settings
    from agent_mcp.toolbox.sign_in import log_in
    from agent_mcp.toolbox.sources import name_of

    entries = load_settings(yaml).servers
    remote = {name_of(entry): entry for entry in entries if entry.url not in (None, BUNDLED)}
    if name is None and len(remote) == 1:
        [name] = remote
    if name is None or name not in remote:
        raise InputError(
            f"Name a server that --yaml gives by its URL: {', '.join(remote) or 'there is none'}."
        )
    count = asyncio.run(log_in(remote[name], output.note))
    print(f"Signed in to {name}, which lists {count} tool(s).")
