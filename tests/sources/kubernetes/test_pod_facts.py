"""What a pod's status says of how it ended."""

import msgspec
import pytest

from gpuledger.sources.kubernetes.objects import Pod
from gpuledger.sources.kubernetes.pods import read_pod
from tests.sources.kubernetes import manifests as make


def read(**status):
    return read_pod(msgspec.convert(make.pod("p", gpus=1, node="n1") | {"status": status}, Pod))


@pytest.mark.parametrize(
    ("status", "disruption"),
    [
        ({"conditions": [{"type": "DisruptionTarget", "status": "True", "reason": "Drained"}]}, "Drained"),
        ({"conditions": [{"type": "DisruptionTarget", "status": "False", "reason": "Drained"}]}, None),
        ({"phase": "Failed", "reason": "Evicted", "message": "The node was low on memory."}, "Evicted"),
        ({"phase": "Failed"}, None),
    ],
)
def test_a_disruption_is_told_by_its_condition_or_by_the_kubelet(status, disruption):
    assert (read(**status).disruption, read(**status).rejection) == (disruption, None)


def test_a_pod_refused_under_pressure_was_not_evicted():
    pod = read(phase="Failed", reason="Evicted", message="Pod was rejected: The node had condition: [DiskPressure].")

    assert (pod.disruption, pod.rejection.startswith("Evicted: Pod was rejected")) == (None, True)


@pytest.mark.parametrize(
    ("state", "ran"),
    [
        ({"running": {}}, True),
        ({"terminated": {"startedAt": "2026-01-01T00:00:00Z"}}, True),
        ({"terminated": {"startedAt": None, "exitCode": 137}}, False),
        ({"waiting": {}}, False),
    ],
)
def test_a_pod_ran_only_if_a_container_started(state, ran):
    assert read(containerStatuses=[make.container_status(state=state)]).ran is ran
