"""Where a client's requests go."""

import re
from typing import Any

from ledger.client.exchange import Call, Plan, Replicas, decode
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import ID_PATTERN

_ID = re.compile(ID_PATTERN)


def segment(id: str) -> str:
    """An id for a path. One like `..` or `a/release` would address something else."""
    if not isinstance(id, str) or not _ID.match(id):
        raise Invalid(f"{id!r} is not an id: use letters, digits and `._:-`, starting with a letter or digit")
    return id


class Addressed:
    """One cluster of one ledger."""

    cluster: str
    _replicas: Replicas

    def _path(self, path: str) -> str:
        return path if path.startswith("/v1/") else f"/v1/clusters/{segment(self.cluster)}{path}"

    def _call(self, call: Call, shape: Any) -> Plan[Any]:
        return decode((yield from self._replicas.exchange(call)), shape)
