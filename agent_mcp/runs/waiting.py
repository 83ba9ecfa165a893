"""The store's two uses of asyncio, whose import would be a tenth of a command that only reads."""

from collections.abc import Callable
from typing import Any, TypeVar

Value = TypeVar("Value")


async def in_thread(function: Callable[..., Value], *arguments: Any) -> Value:
    import asyncio

    return await asyncio.to_thread(function, *arguments)


async def pause(seconds: float) -> None:
    import asyncio

    await asyncio.sleep(seconds)
