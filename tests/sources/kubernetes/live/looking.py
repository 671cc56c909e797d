"""Waiting for the ledger and the cluster to get somewhere."""

from ledger import NotFound
from tests.support.waiting import eventually


def uid(manifest):
    return manifest["metadata"]["uid"]


def becomes(read, *key, **expected):
    """Waits until what `read` gives has these fields, and returns it."""

    def probe():
        view = read(*key)
        assert {name: getattr(view, name) for name in expected} == expected
        return view

    return eventually(probe, timeout=30, ignoring=(NotFound,))


def recorded(ledger, manifest, state="bound", **expected):
    return becomes(ledger.allocation, uid(manifest), state=state, **expected)


def node_of(plane, pod):
    return eventually(lambda: plane.read(pod)["spec"].get("nodeName"), timeout=30)


def complaint(pod):
    """What the scheduler last said of a pod that it could not place."""
    return "".join(condition.get("message", "") for condition in pod["status"].get("conditions", ()))
