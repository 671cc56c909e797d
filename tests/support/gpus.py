"""A node with a few GPUs in a replica's `cluster`, for tests that are about replicas and not about the rules."""

import httpx

from tests.support.waiting import eventually

PREFIX = "/v1/clusters/default"
UNSETTLED = ("no_leader", "outcome_unknown")


def command(replica, method, path, body, **options):
    """The receipt or the problem."""
    return replica.http.request(method, f"/v1/clusters/{replica.cluster}/{path}", json=body, **options).json()


def settled(send):
    """Resends, as a client should, until the answer is definite."""

    def answer():
        found = send()
        return found.get("code") not in UNSETTLED and found

    return eventually(answer, ignoring=(httpx.TransportError,))


def declare(replica, gpus=4):
    body = {"devices": [{"id": f"g{index}"} for index in range(gpus)]}
    assert "seq" in settled(lambda: command(replica, "PUT", "nodes/n1", body))


def allocate_once(replica, id, device, **fields):
    return command(replica, "POST", f"allocations/{id}/allocate", {"ask": {"gpus": {}}, "devices": [device], **fields})


def allocate(replica, id, device, **fields):
    return settled(lambda: allocate_once(replica, id, device, **fields))


def read(replica, path):
    return settled(lambda: replica.http.get(f"/v1/clusters/{replica.cluster}/{path}").json())


def granted(replica):
    """The id in each grant of the log, in order."""
    return [event["data"]["id"] for event in read(replica, "events?type=allocation.allocated&limit=1000")["items"]]
