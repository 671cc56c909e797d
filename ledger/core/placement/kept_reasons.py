"""Refusals that name a reservation. The asks that it is for are among their `holders`."""

from collections.abc import Collection
from itertools import islice

from ledger.core.model.refusals import DeviceBusy, NoCapacity, Reason
from ledger.core.placement.best_fit import Place, unselected
from ledger.core.placement.kept import Claims, Kept, describe

DESCRIBED = 3


def against(kept: Kept, place: Place, charge: dict[str, int]) -> list[Reason]:
    """Why an ask may not have this place."""
    (node, shares), gpus, reasons = place, kept.ask.gpus, []
    for share in shares:
        if gpus and (claims := kept.barring_device(node, share.device, gpus)):
            reasons.append(DeviceBusy.reason(f"{share.device} on {node} is {_whose(claims)}.", claims))
    if claims := kept.barring_resources(kept.state.nodes[node]):
        reasons.append(NoCapacity.reason(f"Resources that this needs of node {node} are {_whose(claims)}.", claims))
    for path, claims in kept.barring_quotas(charge):
        reasons.append(NoCapacity.reason(f"What this needs of the quota of {path} is {_whose(claims)}.", claims))
    return reasons


def added_to(no_room: Reason, kept: Kept, node: str | None, avoid: Collection[str]) -> Reason:
    """The reason for which an ask found no place, with the first reservations that keep it from one."""
    claims = in_the_way(kept, node, avoid, DESCRIBED)
    told = "".join(f" Room on {claim.node} is {describe(id, claim)}." for id, claim in claims.items())
    return NoCapacity.reason(no_room.detail + told, [*claims, *no_room.holders])


def in_the_way(kept: Kept, node: str | None, avoid: Collection[str], most: int) -> Claims:
    state = kept.state
    nodes = (state.nodes[id] for id in ([node] if node else sorted(state.reserved.on_node)) if id not in avoid)
    found = (claim for one in nodes if not unselected(one, kept.ask) for claim in kept.barring_node(one).items())
    return dict(islice(found, most))


def _whose(claims: Claims) -> str:
    return " and ".join(list(dict.fromkeys(describe(id, claim) for id, claim in claims.items()))[:DESCRIBED])
