"""The digest of a state. People keep digests as evidence, so a position of a log has the same one in every release.

It covers the fields that the views had in format 1, and none that they have gained since. To cover a new field, write
it only where it differs from what every earlier log implies.
"""

from hashlib import sha256
from typing import Any

import msgspec

from ledger.core.model.format1_views import ALLOCATION, APPLICATION, DEVICE, NODE, QUEUE, narrowed


def digest(*views: list[Any]) -> str:
    """SHA-256 of the nodes, devices, queues, applications and allocations, as compact JSON with sorted keys."""
    lists = [narrowed(*pair) for pair in zip(views, (NODE, DEVICE, QUEUE, APPLICATION, ALLOCATION), strict=True)]
    return sha256(msgspec.json.encode(lists, order="sorted")).hexdigest()
