"""The steps in which an export is read."""

from api.http import export_lines
from api.http.export_lines import BUSY_STEP_EVENTS, STEP_BYTES, STEP_EVENTS
from ledger.log.chain import export_line
from tests.support.tampering import ROW, unguarded


def filled(ledger, count, **ask):
    cluster = ledger.new_cluster()
    ledger.submit(cluster, [{"type": "ask", "id": f"a{number}", "ask": ask} for number in range(count)])
    return cluster, [export_line(*event) + b"\n" for event in ledger.stored(cluster)]


def steps(ledger, cluster, upto):
    head = ledger.run(ledger.leading(cluster)).head
    lines = export_lines.lines(ledger.database, ledger.context.replica, head, 0, upto)
    while (text := ledger.run(anext(lines, None))) is not None:
        yield text


def test_steps_are_small_while_any_cluster_is_written_to_and_lose_no_line(ledger, monkeypatch):
    monkeypatch.setattr(export_lines, "BUSY_SECONDS", 600)
    (cluster, expected), other = filled(ledger, 2 * STEP_EVENTS + BUSY_STEP_EVENTS + 1), ledger.new_cluster()
    ledger.run(ledger.leading(other))
    export = steps(ledger, cluster, len(expected))

    found = [next(export), next(export)]
    ledger.submit(other, [{"type": "ask", "id": "a", "ask": {}}])
    found += export

    assert [text.count(b"\n") for text in found] == [STEP_EVENTS, STEP_EVENTS, BUSY_STEP_EVENTS, 1]
    assert b"".join(found) == b"".join(expected)


def test_a_step_ends_with_the_large_event_that_fills_it(ledger):
    cluster, expected = filled(ledger, 12, labels={f"k{key}": "x" * 4000 for key in range(50)})

    found = list(steps(ledger, cluster, 12))

    assert max(map(len, found)) < STEP_BYTES + 2 * len(expected[0]) and b"".join(found) == b"".join(expected)


def test_what_follows_missing_events_is_exported_once(ledger):
    cluster, expected = filled(ledger, 3 * STEP_EVENTS)
    with unguarded(ledger.database_url) as connection:
        gone = f"seq = 3 OR seq BETWEEN 10 AND {2 * STEP_EVENTS + 9}"
        connection.execute(f"DELETE FROM gpuledger.events WHERE {ROW} AND ({gone})", {"cluster": cluster})

    found = b"".join(steps(ledger, cluster, len(expected)))

    assert found == b"".join([*expected[:2], *expected[3:9], *expected[2 * STEP_EVENTS + 9 :]])
