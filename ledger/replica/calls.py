"""Making a refusal final: no copy of a refused call is written, however late it arrives.

A client numbers the copies of a call, and pins each to the last term that it heard of. A copy of another term is turned
away, so a leader has only its own term's refusals to remember, and needs no storage or clock for that.
"""

from hashlib import sha256

from msgspec import Struct

from ledger.core.model.refusals import StaleCopy
from ledger.log.heads import Head

REMEMBERED = 20_000


class Copy(Struct, frozen=True):
    """One sending of a call. Without a `term`, any leader takes it."""

    call: str
    number: int
    term: str | None = None


class Calls:
    def __init__(self, fenced: Head) -> None:
        # After a rewind, the same replica can lead in the same epoch again.
        whose = sha256(f"{fenced.id} {fenced.holder} {fenced.incarnation}".encode()).hexdigest()[:12]
        self._name, self._round = f"{fenced.epoch}.{whose}", 0
        self._void: dict[str, int] = {}

    @property
    def term(self) -> str:
        """It also changes when the memory is emptied, which voids all that was in it."""
        return f"{self._name}.{self._round}"

    def objection(self, copy: Copy) -> StaleCopy | None:
        if copy.term not in (None, self.term) or copy.number <= self._void.get(copy.call, 0):
            return StaleCopy("This copy names another term, or was refused or overtaken before. Nothing was written.")
        return None

    def decided(self, copy: Copy, refused: bool) -> None:
        """Void this copy and every earlier one, if any of them could still do harm."""
        if refused or copy.number > 1:
            if len(self._void) >= REMEMBERED:
                self._round, self._void = self._round + 1, {}
            self._void[copy.call] = copy.number
