"""Reading requests' bodies, each within its limit and all within their callers' shares of one budget."""

from contextlib import suppress

from starlette.types import Receive, Scope

from ledger.core.model import limits
from ledger.core.model.refusals import Invalid, Overloaded, Refusal, TooLarge
from ledger.fairness.shares import Shares

BUDGET_BYTES = 4 * limits.BODY_BYTES
"""For a lone caller. All together have twice as much."""

SMALL_BYTES = 16 * 1024
"""A body of this size is outside the budget, so that large ones never crowd out a scheduler's single commands."""


class Disconnected(Exception):
    """The caller left before its body was complete."""


class Bodies:
    """Bytes count from when they arrive, not from when they are announced: a promise reserves nothing."""

    def __init__(self) -> None:
        self._bytes = Shares(BUDGET_BYTES, 2 * BUDGET_BYTES)

    async def read(self, scope: Scope, receive: Receive) -> bytes:
        """Call `give_back` with what this returns, once it has been answered."""
        chunks, size, counted, caller = [], 0, 0, scope["actor"].name
        for name, value in scope["headers"]:
            if name == b"content-length" and int(value) > limits.BODY_BYTES:
                raise _too_large()
        try:
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise Disconnected
                chunks.append(message.get("body", b""))
                size += len(chunks[-1])
                if size > limits.BODY_BYTES:
                    raise _too_large()
                if size > SMALL_BYTES:
                    if not self._bytes.admits(caller):
                        raise Overloaded("This replica holds all the large bodies that it can. Send it again shortly.")
                    self._bytes.take(caller, size - counted)
                    counted = size
                if not message.get("more_body"):
                    return b"".join(chunks)
        except BaseException:
            self._bytes.give_back(caller, counted)
            raise

    def give_back(self, caller: str, body: bytes) -> None:
        if len(body) > SMALL_BYTES:
            self._bytes.give_back(caller, len(body))


def _too_large() -> TooLarge:
    return TooLarge(f"A body has at most {limits.BODY_BYTES // 2**20} MiB. Send several smaller batches.")


async def discard(receive: Receive) -> None:
    """Read a body that has not been read, so that none of it stays in memory while its refusal is held back."""
    with suppress(Refusal):
        while (await receive()).get("more_body"):
            pass


async def read_small(receive: Receive, most: int = SMALL_BYTES) -> bytes:
    """For a route whose body is outside the budget."""
    body: bytes = b""
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Invalid("The body is not complete.")
        body += bytes(message.get("body", b""))
        if len(body) > most:
            raise TooLarge(f"This route's body has at most {most // 1024} KiB.")
        if not message.get("more_body"):
            return body
