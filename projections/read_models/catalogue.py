"""Every projection, in every version that a leader can write."""

from collections.abc import Sequence

from ledger.core.model.refusals import Invalid
from ledger.log.chain import FORMAT
from ledger.log.projection import Projection
from projections.read_models.allocations import ALLOCATIONS
from projections.read_models.applications import APPLICATIONS
from projections.read_models.billing import BILLING
from projections.read_models.conflicts import CONFLICTS
from projections.read_models.day_sums import DAY_SUMS
from projections.read_models.devices import DEVICES
from projections.read_models.failure_rows import FAILURES
from projections.read_models.grant_rows import GRANTS
from projections.read_models.inventories import INVENTORIES
from projections.read_models.nodes import NODES
from projections.read_models.queues import QUEUES
from projections.read_models.superseded import SUPERSEDED
from projections.read_models.wait_rows import WAITS

PROJECTIONS: tuple[Projection, ...] = (
    NODES,
    DEVICES,
    QUEUES,
    APPLICATIONS,
    ALLOCATIONS,
    GRANTS,
    CONFLICTS,
    BILLING,
    WAITS,
    FAILURES,
    INVENTORIES,
    DAY_SUMS,
)

EARLIER_FORMATS = {
    1: {"nodes": 1, "devices": 1, "queues": 1, "applications": 1, "allocations": 1, "grants": 1, "conflicts": 1},
}
"""The versions that each released format has. `superseded.py` keeps those that are no longer the latest."""


def find(name: str, version: int) -> Projection | None:
    return next((one for one in (*PROJECTIONS, *SUPERSEDED) if (one.name, one.version) == (name, version)), None)


def in_format(format: int, projections: Sequence[Projection]) -> list[Projection]:
    """These projections as a cluster in that format has them. Those that came later are left out."""
    if format >= FORMAT:
        return list(projections)
    versions = EARLIER_FORMATS[format]
    return [found for one in projections if (found := find(one.name, versions.get(one.name, 0)))]


def named(names: Sequence[str]) -> list[Projection]:
    """All of them, where none is named."""
    known = [projection.name for projection in PROJECTIONS]
    if unknown := set(names) - set(known):
        raise Invalid(f"There is no projection {min(unknown)!r}. There are: {', '.join(known)}.")
    return [projection for projection in PROJECTIONS if projection.name in (names or known)]
