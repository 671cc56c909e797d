"""What the clients write down. Times are on one process's monotonic clock."""

from msgspec import Struct


class Call(Struct, array_like=True, gc=False):
    """One command, from its first sending to its definite answer."""

    type: str
    id: str
    attempt: int
    sent: float
    floor: int  # the highest `seq` that any client had been told when this was last sent
    outcome: str = ""  # `changed`, `unchanged`, or a refusal's code
    answered: float = 0.0
    seq: int = 0
    hash: str = ""
    grants: tuple[tuple[str, int], ...] = ()  # (device, milli), as told
    expiring: bool = False  # the ledger may roll the grant back by itself
    repeat: bool = False  # sent again on purpose, after it was acknowledged
    in_doubt: bool = False  # an earlier sending may have been written
    turned_away: bool = False  # an earlier sending was told that nothing was written
    sendings: int = 0

    @property
    def acknowledged(self) -> bool:
        return self.outcome in ("changed", "unchanged")
