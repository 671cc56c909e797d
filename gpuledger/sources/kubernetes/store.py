"""The objects of one resource, each as what a format reads of it."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.facts import Flaw, Malformed, flaw
from gpuledger.sources.kubernetes.objects import Metadata, Object

log = logging.getLogger(__name__)

T = TypeVar("T")
O = TypeVar("O", bound=Object)  # noqa: E741


class _Names(Struct):
    name: str = ""
    namespace: str = ""
    uid: str = ""


class _Named(Struct):
    metadata: _Names


def by_uid(item: Object) -> str:
    return item.metadata.uid


def by_name(item: Object) -> str:
    return item.metadata.name


def by_path(item: Object) -> str:
    return f"{item.metadata.namespace}/{item.metadata.name}"


class Store(Generic[T]):
    """`on_change` learns whether a watch saw the change itself.

    `unreadable` has, by key, why an object cannot be read at all. `complete` says that a listing has been taken in.
    """

    def __init__(
        self,
        shape: type[O],
        key: Callable[[O], str],
        read: Callable[[O], T | None],
        on_change: Callable[[str, T | None, T | None, bool], None],
    ) -> None:
        self._decode = msgspec.json.Decoder(shape).decode
        self._key: Callable[[Any], str] = key
        self._read: Callable[[Any], T | None] = read
        self._on_change = on_change
        self._listed: dict[str, T] = {}
        self._listed_unreadable: dict[str, str] = {}
        self._expected: set[str] = set()
        self.items: dict[str, T] = {}
        self.unreadable: dict[str, str] = {}
        self.complete = False
        self.expected: Callable[[], Iterable[str]] = tuple

    def knows(self, key: str) -> bool:
        return key in self.items or key in self._expected

    def begin_list(self) -> None:
        # Whatever was known to exist before the listing began, and is not in it, is gone.
        self._listed, self._listed_unreadable, self._expected = {}, {}, set(self.expected())

    def listed(self, item: Raw) -> None:
        key, value, why = self._take(item)
        if value is not None:
            self._listed[key] = value
        if why:
            self._listed_unreadable[key] = why

    def end_list(self) -> None:
        before, self.items, self._listed = self.items, self._listed, {}
        self.unreadable, self._listed_unreadable, self.complete = self._listed_unreadable, {}, True
        for key in (before.keys() | self._expected) - self.items.keys() - self.unreadable.keys():
            self._on_change(key, before.get(key), None, False)
        for key, value in self.items.items():
            if before.get(key) != value:
                self._on_change(key, before.get(key), value, False)
        self._expected = set()

    def changed(self, item: Raw, deleted: bool) -> None:
        key, value, why = self._take(item)
        if why and not deleted:
            self.unreadable[key] = why
        else:
            self.unreadable.pop(key, None)
        if value is not None and value != (before := self.items.get(key)):
            self.items[key] = value
            self._on_change(key, before, value, True)
        if (deleted or value is None) and key in self.items:
            self._on_change(key, self.items.pop(key), None, True)

    def _take(self, item: Raw) -> tuple[str, T | None, str | None]:
        """Its key, its value, and why it cannot be read at all. Such an object stays as it was last seen."""
        try:
            decoded = self._decode(item)
            return self._key(decoded), self._read(decoded), None
        except (Malformed, msgspec.ValidationError) as error:
            found = flaw(error) if isinstance(error, Malformed) else Flaw("object", str(error))
        names = _Names()
        with suppress(msgspec.ValidationError):
            names = msgspec.json.decode(item, type=_Named).metadata
        key = self._key(Object(metadata=Metadata(name=names.name, namespace=names.namespace, uid=names.uid)))
        subject = "/".join(filter(None, (names.namespace, names.name))) or "an object"
        why = found.detail if key == subject else f"{subject}: {found.detail}"
        if self.unreadable.get(key) != why:
            report(subject, found)
        return key, self.items.get(key), why


def report(subject: str, found: Flaw) -> None:
    log.warning("Cannot read %s: %s", subject, found.detail)
    metrics.MALFORMED.labels(found.key).inc()
