"""Whether a resource with nothing allocatable is broken cards or a leftover of an earlier setup. No I/O.

The Node looks the same either way. It is cards if the ledger has them beside the node's other devices.
"""

from collections.abc import Collection, Sequence

from gpuledger.sources.kubernetes import identities
from gpuledger.sources.kubernetes.facts import Flaw, doubt
from gpuledger.sources.kubernetes.formats.plain import Pool
from gpuledger.sources.kubernetes.nodes import Machine
from ledger.core.state.state import State


def pools_of(machine: Machine, state: State, asked: Collection[str]) -> tuple[list[Pool], list[Flaw]]:
    """For a node that lists no devices. Of the layouts that fit the ledger, the one with most that pods `asked` for."""
    pools = machine.pools
    if machine.layouts and machine.name in state.nodes:
        records = (state.devices[id] for id in state.nodes[machine.name].devices)
        specs = [record.spec for record in records if record.present and not record.instances]
        known = [spec.part for spec in sorted(specs, key=lambda spec: spec.index or 0)]
        fitting = (one for one in (pools, *machine.layouts) if one and _parts(one, state, machine.name) == known)
        pools = max(fitting, key=lambda one: sum(pool.resource in asked for pool in one), default=pools)
    why = "none of it is allocatable, so it is taken for a leftover and not counted. It may be unhealthy cards"
    kept = {pool.resource for pool in pools}
    return list(pools), [doubt(resource, why) for resource in machine.dropped if resource not in kept]


def _parts(pools: Sequence[Pool], state: State, node: str) -> list[float | None]:
    return [pool.part for pool in pools for _ in range(identities.recounted(pool, state, node).devices)]
