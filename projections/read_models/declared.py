"""Which devices a node had declared at any position. The records of ids keep that of archived events."""

from ledger.core.model.events import NodeDeclared, NodeRemoved
from ledger.core.model.views import DeclaredDevice, Page
from ledger.log import chain
from ledger.log.archive import records
from ledger.log.keys import index_key
from projections.read_models.inventories import INVENTORIES
from projections.read_models.reading import Paging, Reading

# The needless operators pin the plan to the subject index.
_LATEST = """SELECT body FROM gpuledger.events
             WHERE cluster + 0 = %s AND subject = %s AND seq + 0 <= %s
               AND type || '' IN ('node.declared', 'node.removed')
             ORDER BY seq + 0 DESC LIMIT 1"""


async def find(reading: Reading, node: str | None, paging: Paging, seq: int) -> Page[DeclaredDevice]:
    """By node, and then by id."""
    after, prefix = paging.after(tuple[str, str], ("", "")), paging.prefix or ""
    found: list[DeclaredDevice] = []
    for id in [node] if node else await _nodes_that_ever_had(reading, prefix, after[0]):
        devices = await _of_node(reading, id, seq)
        found += [one for one in devices if one.id.startswith(prefix) and (one.node, one.id) > after]
        if len(found) > paging.limit:
            break
    return paging.page(found[: paging.limit + 1], seq, lambda one: (one.node, one.id), lambda one: one)


async def _nodes_that_ever_had(reading: Reading, prefix: str, first: str) -> list[str]:
    rows = await reading.connection.rows(
        """SELECT DISTINCT node FROM gpuledger.inventories
           WHERE generation = %s AND kind = 'cards' AND node >= %s AND strpos(items::text, %s) > 0 ORDER BY node""",
        [reading.generation(INVENTORIES), first, f'"{prefix}'],
    )
    return [node for (node,) in rows]


async def _of_node(reading: Reading, node: str, seq: int) -> list[DeclaredDevice]:
    connection, cluster = reading.connection, reading.head.id
    if body := await connection.value(_LATEST, [cluster, index_key(node), seq]):
        events = [chain.decode(body)]
    else:
        kept = await records.of_ids(connection, cluster, [node])
        events = [event for _, record in kept for event in record.load_events() if event.seq <= seq]
    declared = [event.data for event in events if isinstance(event.data, NodeDeclared)]
    last = next((event for event in reversed(events) if isinstance(event.data, NodeDeclared | NodeRemoved)), None)
    if last is None or (isinstance(last.data, NodeRemoved) and not await _came_back(reading, node, last.seq, seq)):
        return []
    devices = sorted(declared[-1].devices, key=lambda one: one.id)
    return [DeclaredDevice(one.id, node, one.index, one.model, one.parent) for one in devices]


async def _came_back(reading: Reading, node: str, removed: int, seq: int) -> bool:
    """A record leaves out a declaration with the devices of the one before, even after a removal."""
    row = await reading.connection.row(
        """SELECT seq FROM gpuledger.inventories
           WHERE node = %s AND kind = 'cards' AND device = '' AND generation = %s AND seq > %s AND seq <= %s LIMIT 1""",
        [node, reading.generation(INVENTORIES), removed, seq],
    )
    return row is not None
