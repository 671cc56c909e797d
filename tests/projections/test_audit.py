"""The audit of an export, offline replay, and what a changed cluster would have refused."""

import gzip
import json
import subprocess
import sys

import psutil
import pytest

from ledger.core.model.commands import DeclareNode, DeclareQueue
from ledger.core.model.refusals import Internal, Invalid
from ledger.core.model.values import Device
from ledger.core.state import to_views
from ledger.core.state.topics import topics_of
from ledger.log.replay import Replay
from projections.audit import exports
from projections.audit.log import Audit, verify_events
from projections.history.offline import effects, play
from projections.history.whatif import WhatIf
from tests.support.ledgers import Core
from tests.support.replicas import CHECKOUT
from tests.support.tampering import edited, export_of, random_log, rechained, tamperings

SEEDS = range(8)


@pytest.fixture(scope="module")
def logs():
    return [random_log(seed) for seed in SEEDS]


@pytest.fixture
def core():
    """Events 1 to 5: a node, then an ask and a grant each for `a` on g0 and `b` on g1."""
    core = Core()
    core.declare_node("n1", devices=[{"id": "g0", "memory_mib": 100}, {"id": "g1", "memory_mib": 100}])
    for id, device in (("a", "g0"), ("b", "g1")):
        core.allocate(id, ask={"gpus": {"count": 1}}, devices=[device])
    return core


def forged(core, seq, **changes):
    bodies = [edited(body, **changes) if at == seq else body for at, (_, body) in enumerate(core.stored, 1)]
    return verify_events(rechained(bodies)).finding


def test_whatever_the_rules_write_is_sound_and_filed_as_the_writer_files_it(logs):
    for core in logs:
        replay = Replay()
        with Audit([core.position]) as audit:
            for stored in core.stored:
                assert audit.check(*stored)[1] == topics_of(replay.state, replay.step(*stored))
                assert audit.tally.capacity.cards.keys() == replay.state.devices.keys()
            audit.finish()
            assert audit.report().ok
            assert audit.tally.workloads.keys() == core.state.allocations.keys()


def test_the_audit_of_a_log_does_not_load_the_rules_that_wrote_it():
    code = "import sys, projections.audit.log; sys.exit('ledger.core.state.apply' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT).returncode == 0


@pytest.mark.parametrize("seq", [1, 2, 57, 120])
def test_each_kind_of_tampering_is_named_at_its_position(logs, seq):
    core = logs[0]
    for kind, (stored, expected) in tamperings(core.stored, seq).items():
        assert verify_events(stored, [core.position]).finding.seq == expected, kind


def test_a_tally_in_a_second_process_gives_the_same_report(logs, core, monkeypatch):
    def failing(stored):
        yield from stored
        raise Invalid("The source has failed.")

    bodies = [body for _, body in core.stored]
    over_granted = rechained([*bodies[:4], edited(bodies[4], data=share("g0")), *bodies * 400])
    cases = [
        *(lambda log=log: verify_events(log.stored, [log.position]) for log in logs[:3]),
        lambda: verify_events(tamperings(logs[0].stored, 57)["edited"][0]),
        lambda: verify_events(logs[0].stored[:57], [logs[0].position]),
        lambda: verify_events(over_granted),
        lambda: verify_events(failing(over_granted[:5])),
        lambda: verify_events(rechained([*bodies[:4], edited(bodies[4], time="9999-12-31T23:59:59-05:00")])),
    ]
    in_one = [case() for case in cases]
    monkeypatch.setattr("projections.audit.log.LONG_LOG_BYTES", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)

    assert [case() for case in cases] == in_one
    assert [one.finding and one.finding.seq for one in in_one] == [None, None, None, 57, 58, 5, 5, None]
    with pytest.raises(Invalid, match="source has failed"):
        verify_events(failing(core.stored))


def test_a_finding_longer_than_a_pipe_holds_comes_back_from_the_second_process(core, monkeypatch):
    bodies = [body for _, body in core.stored]
    stray = edited(bodies[1], type="allocation.undone", version=1, data={"attempt": 1, "step": "s", "id": "x" * 99_999})
    forgery = rechained([bodies[0], stray, *[stray] * 40])
    in_one = verify_events(forgery[:2])
    monkeypatch.setattr("projections.audit.log.LONG_LOG_BYTES", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)

    assert len(in_one.finding.detail) > 99_999 and verify_events(forgery) == in_one


def test_a_second_process_that_dies_gives_no_verdict(core, monkeypatch):
    def killing():
        yield from core.stored[:2]
        (tally,) = [one for one in psutil.Process().children() if "tally_process" in one.cmdline()[-1]]
        tally.kill()
        yield from core.stored[2:]

    monkeypatch.setattr("projections.audit.log.LONG_LOG_BYTES", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    with pytest.raises(Internal, match="has failed"):
        verify_events(killing())


def test_only_a_head_shows_a_log_rewritten_whole(core):
    rewritten, _ = tamperings(core.stored, 2)["rewritten"]
    assert verify_events(rewritten).ok
    assert "rewritten" in verify_events(rewritten, [core.position]).finding.detail


def test_a_log_may_grow_beyond_a_head(core):
    head = core.position
    core.release("a")
    assert verify_events(core.stored, [head]).ok


def share(device, milli=1000, memory_mib=100, model=None):
    return {"grants": [{"device": device, "model": model, "milli": milli, "memory_mib": memory_mib}]}


@pytest.mark.parametrize(
    ("seq", "changes", "says"),
    [
        (5, {"data": share("g0")}, "2000 of its 1000 milli"),
        (5, {"data": share("g1", memory_mib=101)}, "101 of its 100 MiB"),
        (5, {"data": share("g1", milli=1)}, "asked for"),
        (5, {"data": share("g1", model="cheaper")}, "another model"),
        (5, {"data": share("g9")}, "no device g9"),
        (5, {"data": {"attempt": 2}}, "attempt 2"),
        (5, {"data": {"id": "a"}}, "which is allocated"),
        (4, {"data": {"id": "a"}}, "exists already"),
        (4, {"epoch": 0}, "epoch 0"),
        (3, {"epoch": 2}, "middle of a command"),
        (4, {"time": "2001-01-01T00:00:00Z"}, "time"),
        (4, {"time": "2031-01-01T00:00:00"}, "offset"),
        (4, {"data": {"ask": 7}}, "cannot be read"),
    ],
)
def test_a_forgery_with_a_perfect_chain_is_caught_by_the_tally(core, seq, changes, says):
    finding = forged(core, seq, **changes)
    assert finding.seq == seq and says in finding.detail


def test_a_released_id_cannot_name_a_second_workload(core):
    core.release("a")
    core.ask("c", ask={})
    finding = forged(core, 7, data={"id": "a"})
    assert finding.seq == 7 and "used again" in finding.detail


def test_an_application_ends_after_its_members_and_takes_no_grant_once_ending(core):
    core.declare_application("job")
    core.allocate("m", ask={"application": "job"})
    core.end_application("job", outcome="failed")
    core.release("m")
    *start, granted, ending, evicted, _, ended = (body for _, body in core.stored)

    assert "still has members" in verify_events(rechained([*start, granted, ending, evicted, ended])).finding.detail
    early = edited(ending, time=json.loads(granted)["time"])
    assert "not running" in verify_events(rechained([*start, early, granted])).finding.detail


def test_a_log_that_ends_inside_a_command_was_cut_short(core):
    assert verify_events(core.stored[:4]).finding.seq == 5


@pytest.mark.parametrize(
    "save", [gzip.compress, lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n", bytes.rstrip]
)
def test_an_export_is_read_however_it_was_saved(core, tmp_path, save):
    (tmp_path / "log").write_bytes(save(export_of(core.stored)))
    assert list(exports.read_file(tmp_path / "log")) == core.stored


@pytest.mark.parametrize("save", [lambda text: gzip.compress(text)[:-20], lambda text: text[:-20]])
def test_a_torn_file_is_not_sound(core, tmp_path, save):
    (tmp_path / "log").write_bytes(save(export_of(core.stored)))
    assert not verify_events(exports.read_file(tmp_path / "log")).ok


def test_an_export_whose_lines_end_in_cr_is_refused_as_that_and_not_as_tampered_with(core, tmp_path):
    (tmp_path / "log").write_bytes(export_of(core.stored).replace(b"\n", b"\r"))
    with pytest.raises(Invalid, match="CR alone"):
        verify_events(exports.read_file(tmp_path / "log"))


def test_a_replay_stops_at_a_position_or_a_time_and_says_what_each_event_changed(core):
    by_seq, by_time = Replay(), Replay()
    steps = [effects(by_seq.state.journal) for _ in play(by_seq, core.stored, seq=3)]
    list(play(by_time, core.stored, at=core.events[2].time))

    assert to_views.state_view(by_seq.state, by_seq.hash) == to_views.state_view(by_time.state, by_time.hash)
    assert [(one.id, one.fields["state"], one.fields["devices"]) for one in steps[2]] == [
        ("a", ("pending", "allocated"), ((), ("g0",)))
    ]
    with pytest.raises(Invalid, match="ends at 5"):
        list(play(Replay(), core.stored, seq=6))


def refusals(core, nodes=(), queues=(), without=()):
    what_if, replay, found = WhatIf(nodes, queues, without), Replay(), []
    for event, last in play(replay, core.stored):
        what_if.follow(replay.state, event)
        found += what_if.end_command(replay.state) if last else []
    return [(one.allocation, one.code) for one in found], what_if.moved


def test_with_nothing_changed_nothing_is_refused_or_moved(logs):
    assert [refusals(core) for core in logs] == [([], 0)] * len(logs)


def test_with_nothing_changed_a_correction_keeps_its_absent_device_and_what_waits_for_it(core):
    core.declare_node("n1", devices=[{"id": "g1", "memory_mib": 100}, {"id": "g2", "memory_mib": 100}])
    core.adopt("a", ask={"name": "renamed", "gpus": {"count": 1}}, node="n1", devices=["g0"], replaces=1)
    core.release("b")
    core.allocate("c", ask={"gpus": {"count": 1}})

    assert refusals(core) == ([], 0)
    quota = DeclareQueue(path="root", max={"gpu_milli": 1000})
    assert [id for id, _ in refusals(core, queues=[quota])[0]] == ["b", "c"]


def test_a_smaller_quota_refuses_what_exceeds_it_until_there_is_room(core):
    core.release("a")
    core.allocate("c", ask={"gpus": {"count": 1}})
    assert refusals(core, queues=[DeclareQueue(path="root", max={"gpu_milli": 1000})]) == ([("b", "quota_exceeded")], 0)


def test_a_grant_whose_node_is_gone_goes_elsewhere_if_it_can(core):
    spare = DeclareNode(id="n2", devices=(Device("h0"),))
    assert refusals(core, nodes=[spare], without=["n1"]) == ([("b", "no_capacity")], 1)


def test_a_gang_that_would_fall_short_is_refused_whole(core):
    core.release("a")
    core.release("b")
    core.declare_application("job", min_members=2)
    core.allocate_gang("job", members=[{"id": id, "ask": {"gpus": {"count": 1}}} for id in ("m0", "m1")])
    found, _ = refusals(core, nodes=[DeclareNode(id="n1", devices=(Device("g0"),))])
    assert found == [("b", "no_capacity"), ("m0", "gang_incomplete"), ("m1", "no_capacity")]
