from tests.sources.kubernetes.live import chaos


def test_failed_binds_and_killed_processes_leak_nothing_and_double_nothing(plane, database_url, extender_port):
    outcome = chaos.run(plane, database_url, extender_port, pods=80, seed=1, kill_every=1)

    assert outcome.clean, outcome
    assert outcome.pods_bound >= 80
    assert set(outcome.kills) == {"extender", "leader"} and set(outcome.binds) == set(chaos.FATES)
