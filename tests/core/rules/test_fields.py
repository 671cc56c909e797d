"""What is refused before any rule sees it."""

from datetime import UTC

import msgspec
import pytest

from tests.support.ledgers import parse

TIME = "2026-01-01T00:00:00Z"
TWICE = ["g0", "g0"]
SHARE = {"device": "g0", "milli": 1}
NESTED = [{"id": "g"}, {"id": "m", "parent": "g"}, {"id": "k", "parent": "m"}]


@pytest.mark.parametrize(
    ("type", "fields", "named"),
    [
        ("declare_node", {"resources": {"gpu_milli": 1}}, "gpu_milli"),
        ("declare_node", {"devices": [{"id": "g0"}] * 2}, "twice"),
        ("declare_node", {"devices": NESTED}, "`parent` of k"),
        ("ask", {"ask": {"resources": {"gpu_memory_mib": 1}}}, "gpu_memory_mib"),
        ("ask", {"ask": {"resources": {"gpu_milli/L4": 1}}}, "gpu_milli/L4"),
        ("ask", {"ask": {}, "time": "1969-12-31T23:59:59Z"}, "`time`"),
        ("allocate", {"devices": TWICE}, "twice"),
        ("allocate", {"ttl_seconds": 1, "time": TIME}, "`ttl_seconds`"),
        ("allocate_gang", {"members": [{"id": "a"}] * 2}, "twice"),
        ("allocate_gang", {"members": [{"id": "a", "devices": TWICE}]}, "twice"),
        ("allocate_gang", {"members": [{"id": "a", "ttl_seconds": 1}], "time": TIME}, "`ttl_seconds`"),
        ("allocate_gang", {"members": [{"id": "a", "ask": {"application": "other"}}]}, "`ask.application`"),
        ("adopt", {"node": "n1", "devices": TWICE}, "twice"),
        ("adopt", {"node": "n1", "grants": [SHARE] * 2}, "twice"),
        ("adopt", {"node": "n1", "devices": ["g0"], "grants": [SHARE]}, "not both"),
        ("adopt", {"node": "n1", "revive": True}, "`replaces`"),
    ],
)
def test_a_command_that_contradicts_itself_is_not_decoded(type, fields, named):
    with pytest.raises(msgspec.ValidationError, match=named):
        parse({"type": type, "id": "x", **fields})


@pytest.mark.parametrize(("type", "fields"), [("allocate", {}), ("allocate_gang", {"members": [{"id": "a"}]})])
def test_a_time_is_kept_in_utc(type, fields):
    time = parse({"type": type, "id": "x", "time": "2026-01-01T02:00:00+02:00", **fields}).time

    assert (time.hour, time.tzinfo) == (0, UTC)
