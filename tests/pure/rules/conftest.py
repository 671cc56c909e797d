import pytest

from tests.support.ledgers import Core


@pytest.fixture
def cluster():
    """Node n1 with g0 and g1, and node n2 with g2: all L4s of 24,000 MiB."""
    core = Core()
    for node, ids in (("n1", ["g0", "g1"]), ("n2", ["g2"])):
        devices = [{"id": id, "model": "L4", "memory_mib": 24000} for id in ids]
        core.declare_node(node, resources={"cpu_milli": 8000}, devices=devices)
    return core
