"""Removing events is for the owner of the ledger's tables. Triggers see to that, and this says so beforehand."""

from ledger.log.database import Connection
from ledger.log.errors import MissingTable, NotPermitted

_OWNER = """
SELECT current_user, pg_get_userbyid(relowner), pg_has_role(relowner, 'USAGE') FROM pg_class
WHERE relnamespace = to_regnamespace('gpuledger') AND relname = 'events'
"""


async def require_owner(connection: Connection, to: str) -> None:
    if (row := await connection.row(_OWNER)) is None:
        raise MissingTable("There is no table gpuledger.events")
    role, owner, is_owner = row
    if not is_owner:
        raise NotPermitted(f"Only the owner of the ledger's tables may {to}. Connect as {owner}, not as {role}.")
