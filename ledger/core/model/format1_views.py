"""The fields that each view had in format 1. Digests cover these, and that format's projections store them."""

from typing import Any

import msgspec


def _fields(names: str, **nested: Any) -> Any:
    return msgspec.defstruct("Format1View", [*names.split(), *nested.items()], gc=False)


def _list_of(kind: Any) -> Any:
    return list[kind]


NODE = _fields("id cordoned missing reason labels resources used devices")
DEVICE = _fields(
    "id index model memory_mib milli slots parent node healthy reason present free holders contenders",
    used=_fields("milli memory_mib"),
)
QUEUE = _fields(
    "path max guaranteed closed used pending borrowed", totals=_fields("allocated bound rolled_back released")
)
APPLICATION = _fields("id queue state min_members held")
ALLOCATION = _fields(
    "id name queue application labels node_selector resources state asked_at asked_by attempt owner node devices "
    "granted_at bound_at assumed conflicted steps undo reason errors by expires_at",
    gpus=_fields("count milli memory_mib models") | None,
    grants=_list_of(_fields("device model milli memory_mib parent")),
)
CONFLICT = _fields("allocation attempt node devices holders assumed opened_at closed_at seq")


def narrowed(views: list[Any], kind: Any) -> list[Any]:
    """The views, with only the fields of one of the kinds above."""
    found: list[Any] = msgspec.convert(views, _list_of(kind), from_attributes=True)
    return found
