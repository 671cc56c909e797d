"""Which pods the kubelet has taken up."""

import msgspec
from msgspec import Raw, Struct, field

from gpuledger.sources.kubernetes.informer import Sink


class _Status(Struct, rename="camel"):
    phase: str = "Pending"
    start_time: str | None = None


class _Identity(Struct):
    uid: str = ""


class _Pod(Struct):
    metadata: _Identity
    status: _Status = field(default_factory=_Status)


class Acknowledgements:
    """Passes pods on to a store, and notes those whose status the kubelet has written."""

    def __init__(self, store: Sink) -> None:
        self._store = store
        self.acknowledged: set[str] = set()

    def begin_list(self) -> None:
        self.acknowledged.clear()
        self._store.begin_list()

    def listed(self, item: Raw) -> None:
        self._note(item, deleted=False)
        self._store.listed(item)

    def end_list(self) -> None:
        self._store.end_list()

    def changed(self, item: Raw, deleted: bool) -> None:
        self._note(item, deleted)
        self._store.changed(item, deleted)

    def _note(self, item: Raw, deleted: bool) -> None:
        pod = msgspec.json.decode(item, type=_Pod)
        if deleted:
            self.acknowledged.discard(pod.metadata.uid)
        elif pod.status.start_time or pod.status.phase != "Pending":
            self.acknowledged.add(pod.metadata.uid)
