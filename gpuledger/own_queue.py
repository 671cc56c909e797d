"""The queues to which the ledger limits a client. A person may have several, and a request covers only one."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import msgspec

from gpuledger.errors import BadInput
from ledger.client import Client
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import ROOT, Actor, is_within, widest_queues

T = TypeVar("T")


def _rules(client: Client) -> list[Actor]:
    return msgspec.convert(client.request("GET", "/v1/whoami"), Actor).choices()


def own_queues(client: Client) -> list[str]:
    """Those that it may read in its cluster. Empty if it has no limit."""
    return [queue for queue in widest_queues(_rules(client), client.cluster) if queue != ROOT]


def queue_to_ask_under(client: Client, named: str | None) -> str:
    """The limit of the rule under which an ask is made, in the queue that it has `named` or else in that one."""
    rules = _rules(client)
    queues = widest_queues([one for one in rules if one.role != "reader"], client.cluster) or [rules[0].queue or ROOT]
    if named is None and len(queues) > 1:
        raise BadInput(f"Say which of your queues is charged, with --queue: {' or '.join(queues)}.")
    return next((queue for queue in queues if named and is_within(named, queue)), queues[0])


def in_each_own_queue(client: Client, listed: Callable[[str | None], Iterable[T]]) -> list[T]:
    """All that a list has for this client. `listed` takes its `queue` filter."""
    try:
        return list(listed(None))
    except Invalid:
        if len(queues := own_queues(client)) < 2:
            raise
    return [one for queue in queues for one in listed(queue)]
