"""Earlier versions of projections. A leader keeps such a generation current until its successor has been built."""

from collections.abc import Iterable

from ledger.core.model import format1_views
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.projection import Write
from projections.read_models.devices import DROP, Devices


class DevicesWithoutQuarantine(Devices):
    version = 1

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        for statement, rows in super().writes(state, changes):
            if statement is not DROP:
                views = format1_views.narrowed([row["view"] for row in rows], format1_views.DEVICE)
                rows = [row | {"view": view} for row, view in zip(rows, views, strict=True)]
            yield statement, rows


SUPERSEDED = (DevicesWithoutQuarantine(),)
