"""Reading requests' bodies, each within its limit and all within one budget."""

from starlette.types import Receive, Scope

from ledger.core.model import limits
from ledger.core.model.refusals import Invalid, Overloaded, TooLarge

BUDGET_BYTES = 4 * limits.BODY_BYTES
SMALL_BYTES = 16 * 1024
"""A body of this size is outside the budget, so that large ones never crowd out a scheduler's single commands."""


class Disconnected(Exception):
    """The caller left before its body was complete."""


class Bodies:
    """Bytes count from when they arrive, not from when they are announced: a promise reserves nothing."""

    def __init__(self) -> None:
        self.held = 0

    async def read(self, scope: Scope, receive: Receive) -> bytes:
        """Call `give_back` with what this returns, once it has been answered."""
        chunks, size, counted = [], 0, 0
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
                    self.held, counted = self.held + size - counted, size
                    if self.held > BUDGET_BYTES:
                        raise Overloaded("This replica holds all the large bodies that it can. Send it again shortly.")
                if not message.get("more_body"):
                    return b"".join(chunks)
        except BaseException:
            self.held -= counted
            raise

    def give_back(self, body: bytes) -> None:
        if len(body) > SMALL_BYTES:
            self.held -= len(body)


def _too_large() -> TooLarge:
    return TooLarge(f"A body has at most {limits.BODY_BYTES // 2**20} MiB. Send several smaller batches.")


async def read_small(receive: Receive) -> bytes:
    """For a route that is not a command."""
    body: bytes = b""
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Invalid("The body is not complete.")
        body += bytes(message.get("body", b""))
        if len(body) > SMALL_BYTES:
            raise TooLarge(f"This route's body has at most {SMALL_BYTES // 1024} KiB.")
        if not message.get("more_body"):
            return body
