"""The settings of Postgres on which an acknowledgement rests: those that a commit sets itself, and those to warn of."""

import logging

from ledger.log.database import Connection
from ledger.log.errors import DatabaseError

log = logging.getLogger(__name__)

DURABLY = """(current_setting('client_min_messages') IN ('notice', 'warning')
         OR set_config('client_min_messages', 'warning', true) IS NOT NULL)
    AND (current_setting('synchronous_commit') <> 'off' OR set_config('synchronous_commit', 'on', true) IS NOT NULL)"""
"""A condition that always holds, for a statement whose commit must last. Unlike `SET`, it passes a pooler."""

_RISKS = {
    "current_setting('fsync') = 'off'": "Postgres has fsync off: a crash can lose acknowledged grants.",
    "current_setting('full_page_writes') = 'off'": (
        "Postgres has full_page_writes off: a crash can lose acknowledged grants."
    ),
    "current_setting('synchronous_commit') = 'off'": (
        "Postgres has synchronous_commit off. The log's commits turn it on, but a crash can undo a token's revocation."
    ),
    "current_setting('synchronous_commit') = 'local' AND current_setting('synchronous_standby_names') <> ''": (
        "Postgres has synchronous_commit local: a failover can lose acknowledged grants."
    ),
}


def require_no_warning(connection: Connection) -> None:
    """A commit whose wait for a synchronous standby is cancelled succeeds, with nothing but a warning."""
    if connection.warning is not None:
        raise DatabaseError(f"Postgres warned at commit: {connection.warning}")


class Warnings:
    """Logs each risky setting when it is first seen."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    async def check(self, connection: Connection) -> None:
        holds = await connection.row(f"SELECT {', '.join(_RISKS)}") or ()
        risks = {warning for warning, found in zip(_RISKS.values(), holds, strict=True) if found}
        for warning in sorted(risks - self._given):
            log.warning(warning)
        self._given = risks
