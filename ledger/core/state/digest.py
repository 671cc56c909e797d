"""The digest of a state. People keep digests as evidence, so a position of a log has the same one in every release.

It covers the fields that the views had in format 1, and none that they have gained since. To cover a new field, write
it only where it differs from what every earlier log implies.
"""

from hashlib import sha256
from typing import Any

import msgspec


def _fields(names: str, **nested: Any) -> Any:
    return msgspec.defstruct("Digested", [*names.split(), *nested.items()], gc=False)


_NODE = _fields("id cordoned missing reason labels resources used devices")
_DEVICE = _fields(
    "id index model memory_mib milli slots parent node healthy reason present free holders contenders",
    used=_fields("milli memory_mib"),
)
_QUEUE = _fields(
    "path max guaranteed closed used pending borrowed", totals=_fields("allocated bound rolled_back released")
)
_APPLICATION = _fields("id queue state min_members held")
_SHARE = _fields("device model milli memory_mib parent")
_ALLOCATION = _fields(
    "id name queue application labels node_selector resources state asked_at asked_by attempt owner node devices "
    "granted_at bound_at assumed conflicted steps undo reason errors by expires_at",
    gpus=_fields("count milli memory_mib models") | None,
    grants=list[_SHARE],  # type: ignore[valid-type]
)
_LISTS = tuple[list[_NODE], list[_DEVICE], list[_QUEUE], list[_APPLICATION], list[_ALLOCATION]]  # type: ignore[valid-type]


def digest(*views: list[Any]) -> str:
    """SHA-256 of the nodes, devices, queues, applications and allocations, as compact JSON with sorted keys."""
    return sha256(msgspec.json.encode(msgspec.convert(views, _LISTS, from_attributes=True), order="sorted")).hexdigest()
