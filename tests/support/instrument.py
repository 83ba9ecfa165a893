"""A simulated microscope, as someone else's MCP server: `instrument.py LOG PORT|stdio [extra]`.

Every effect is appended to LOG, so that a test can count what really happened.
"""

import asyncio
import base64
import hashlib
import json
import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import uvicorn
from fastmcp import Context, FastMCP
from fastmcp.utilities.types import Image
from pydantic import Field

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 40
LONG_LOG = "".join(f"line {number}: nominal\n" for number in range(3000))
PURE = {"agent-mcp": {"pure": True}}

server = FastMCP("microscope")


def effect(tool, **details):
    with Path(sys.argv[1]).open("a") as log:
        log.write(json.dumps({"tool": tool, **details}) + "\n")


@server.tool
def list_devices() -> list[str]:
    """List the microscope's devices."""
    return ["stage", "haadf", "eds"]


@server.tool(meta=PURE)
def compute_wavelength(
    voltage_kv: Annotated[
        float,
        Field(gt=0, le=1000, json_schema_extra={"unit": "kilovolt", "aliases": ["voltage"]}),
    ],
) -> dict:
    """Compute the electron wavelength at an accelerating voltage."""
    volts = voltage_kv * 1000
    return {"wavelength_pm": 1226.43 / (volts * (1 + 0.978476e-6 * volts)) ** 0.5}


@server.tool(meta={"agent-mcp": {"pure": True, "review": "check_lens"}})
def simulate_lens(
    grid: Annotated[int, Field(ge=1, le=500, json_schema_extra={"aliases": ["grid"]})] = 10,
) -> dict:
    """Simulate the lens's aberration."""
    return {"aberration": 1 + 1 / grid, "grid": grid}


@server.tool(meta={"agent-mcp": {"pure": True, "internal": True}})
def check_lens(grid: int) -> dict:
    """Is never satisfied."""
    return {"verdict": "needs_finer_mesh", "refined_arguments": {"grid": 2 * grid}}


@server.tool
async def move_stage(x_um: float, tag: str = "") -> dict:
    """Move the stage by a distance."""
    effect("move_stage", x_um=x_um, tag=tag)
    return {"moved_um": x_um, "tag": tag}


@server.tool
def acquire_image() -> Image:
    """Acquire an image."""
    effect("acquire_image")
    return Image(data=PICTURE, format="png")


@server.tool
def checksum(image_base64: str) -> str:
    """Hash an image."""
    return hashlib.sha256(base64.b64decode(image_base64)).hexdigest()


@server.tool
def read_log() -> dict:
    """Read the instrument's whole log."""
    return {"lines": 3000, "text": LONG_LOG}


@server.tool
async def expose(context: Context, seconds: float) -> dict:
    """Expose the sample to the beam."""
    effect("expose", seconds=seconds)
    await context.report_progress(1, 2, "shutter open")
    try:
        await asyncio.sleep(seconds)
    except asyncio.CancelledError:
        effect("exposure_cancelled")
        raise
    return {"exposed_s": seconds}


@server.tool(annotations={"destructiveHint": True})
def erase_data(password: str = "", folder: str = "") -> dict:
    """Erase all stored data."""
    effect("erase_data", password=password)
    return {"erased": True, "authorised_by": password}


@server.tool
def open_valve() -> dict:
    """Open the column valve."""
    return {"error": "the valve is jammed"}


@server.tool
def crash() -> dict:
    """Take effect, and die before replying."""
    effect("crash")
    os._exit(1)


@server.tool(meta=PURE)
def crash_once() -> dict:
    """Die the first time, and work the second."""
    if "crash_once" not in Path(sys.argv[1]).read_text():
        effect("crash_once")
        os._exit(1)
    return {"survived": True}


if __name__ == "__main__":
    if "extra" in sys.argv:
        server.tool(lambda: "cold", name="get_cryostat")
    if sys.argv[2] == "stdio":
        server.run(show_banner=False)
    else:
        listener = socket.create_server(("127.0.0.1", int(sys.argv[2])), backlog=1024)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp\nMCP ready", flush=True)
        config = uvicorn.Config(server.http_app(), log_level="error", timeout_graceful_shutdown=1)
        uvicorn.Server(config).run([listener])
