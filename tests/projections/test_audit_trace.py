"""Export, restore, rebuild, replay and verify agree with each other on the production trace."""

import pytest

from benchmarks.audit import Trial
from tests.support.needs import shared_data


@pytest.mark.slow
def test_every_way_to_a_state_agrees_and_every_tampering_is_caught(start_replica, tmp_path):
    files = [shared_data("openb", name) for name in ("openb_node_list_gpu_node.csv", "openb_pod_list_default.csv")]
    trial = Trial(start_replica(), tmp_path)
    trial.round_trip(*files, "qos")
    trial.positions(200)
    trial.tampering()
    assert trial.failed == []
