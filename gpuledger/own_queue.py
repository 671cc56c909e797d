"""The queue to which the ledger limits a client, which for a person depends on the rule."""

import msgspec

from ledger.client import Client
from ledger.core.model.values import ROOT, Actor, is_within


def own_queue(client: Client, *, to_write: bool = False, around: str | None = None) -> str | None:
    """That of its widest rule for its cluster, if it has a limit. One that has the queue `around` comes first."""

    def misfit(one: Actor) -> tuple[bool, bool, bool]:
        elsewhere = around is not None and not is_within(around, one.queue or ROOT)
        return one.cluster not in (None, client.cluster), to_write and one.role == "reader", elsewhere

    return min(msgspec.convert(client.request("GET", "/v1/whoami"), Actor).choices(), key=misfit).queue
