"""What the `diff` commands share: a place where the ledger differs from a cluster, and whether that lasts."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ledger.core.model.commands import Command

Code = TypeVar("Code", bound=str)
Found = TypeVar("Found", bound="Difference[Any]")


class Difference(Struct, Generic[Code], frozen=True, gc=False):
    """`commands` would mend it."""

    kind: str
    id: str
    name: str
    code: Code
    detail: str
    commands: tuple[Command, ...] = ()


async def lasting(look: Callable[[], Awaitable[list[Found]]], seconds: float) -> list[Found]:
    """The two sides cannot be read at one instant, so a difference counts only if it is still there `seconds` later."""
    found = await look()
    if not found or not seconds:
        return found
    await asyncio.sleep(seconds)
    earlier = {(one.kind, one.id, one.code) for one in found}
    return [one for one in await look() if (one.kind, one.id, one.code) in earlier]
