"""How much of something limited a caller may hold."""

from contextvars import ContextVar

current_caller: ContextVar[str] = ContextVar("current_caller", default="")
"""The name of the actor whose request is being served. The replica's own work has none."""


class Shares:
    """A caller may hold an amount in proportion to what is still free: a dynamic threshold, as in a switch's buffer.

    So a lone caller stops at `alone`, callers that all want more settle at equal amounts, and they leave room for the
    next without anything being taken back. All of them stay below `together`.
    """

    def __init__(self, alone: int, together: int) -> None:
        self.alone, self.together = alone, together
        self.total = 0
        self.held: dict[str, int] = {}

    def admits(self, caller: str, favoured: bool = False) -> bool:
        """Whether it may take more. For what is `favoured`, a lone caller stops only at twice `alone`."""
        alone = 2 * self.alone if favoured else self.alone
        return self.held.get(caller, 0) * (self.together - alone) < alone * (self.together - self.total)

    def take(self, caller: str, amount: int = 1) -> None:
        self.total += amount
        self.held[caller] = self.held.get(caller, 0) + amount

    def give_back(self, caller: str, amount: int = 1) -> None:
        self.total -= amount
        if left := self.held.pop(caller, 0) - amount:
            self.held[caller] = left
