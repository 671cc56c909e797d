"""Every projection."""

from collections.abc import Sequence

from ledger.core.model.refusals import Invalid
from ledger.log.projection import Projection
from projections.read_models.allocations import ALLOCATIONS
from projections.read_models.applications import APPLICATIONS
from projections.read_models.conflicts import CONFLICTS
from projections.read_models.devices import DEVICES
from projections.read_models.grants import GRANTS
from projections.read_models.nodes import NODES
from projections.read_models.queues import QUEUES

PROJECTIONS: tuple[Projection, ...] = (NODES, DEVICES, QUEUES, APPLICATIONS, ALLOCATIONS, GRANTS, CONFLICTS)


def named(names: Sequence[str]) -> list[Projection]:
    """All of them, where none is named."""
    known = [projection.name for projection in PROJECTIONS]
    if unknown := set(names) - set(known):
        raise Invalid(f"There is no projection {min(unknown)!r}. There are: {', '.join(known)}.")
    return [projection for projection in PROJECTIONS if projection.name in (names or known)]
