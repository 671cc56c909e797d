"""Slurm's ways to write nodes, GPUs and times."""

from zoneinfo import ZoneInfo

import pytest

from gpuledger.errors import BadInput
from gpuledger.sources.slurm import gres, hostlists, times
from gpuledger.sources.slurm.nodes import read_nodes


@pytest.mark.parametrize(
    ("hostlist", "names"),
    [
        ("n[1-2,07]", "n1 n2 n07"),
        ("n[098-100],login", "n098 n099 n100 login"),
        ("r[1-2]n[9-10]-ib", "r1n9-ib r1n10-ib r2n9-ib r2n10-ib"),
    ],
)
def test_a_hostlist_keeps_its_order_and_its_zeros(hostlist, names):
    assert hostlists.expand(hostlist) == tuple(names.split())


@pytest.mark.parametrize("hostlist", ["n[1-2", "node[001-0+", "n[2-1]", "n[1-999999999]", "a[1-999]b[1-999]", "-n"])
def test_a_hostlist_that_is_cut_short_or_absurd_is_refused(hostlist):
    with pytest.raises(ValueError):
        hostlists.expand(hostlist)


@pytest.mark.parametrize(
    ("tres", "had"),
    [
        ("gres/gpu:a100=2,gres/gpu=2", [("gpu", "a100", 2)]),
        ("gres/gpu:a100=2", [("gpu", "a100", 2)]),
        ("gres/gpu=3,gres/gpu:a100=2", [("gpu", "a100", 2), ("gpu", None, 1)]),
        ("gres/gpu:1g.5gb=1,gres/gpu=1,gres/gpumem=5G,gres/gpuutil=90", [("gpu", "1g.5gb", 1)]),
        ("cpu=1,gres/shard=3,mem=1.50G", [("shard", None, 3)]),
        ("gres/gpu=2K", [("gpu", None, 2048)]),
        ("cpu=1,gres/gpu=0,gres/tmpfs=9", []),
    ],
)
def test_a_gpu_counts_once_in_whichever_forms_it_is_tracked(tres, had):
    assert list(gres.of_job(tres)) == had


def test_a_nodes_gres_is_read_without_its_sockets():
    found = gres.of_node("gpu:a100:2(S:0,2),gpu:2080:1(S:1),tmp:no_consume:4G,shard:1K")

    assert list(found) == [("gpu", "a100", 2), ("gpu", "2080", 1), ("shard", None, 1024)]


def test_indexes_are_read_for_cards_and_for_shards():
    found = gres.indexes("n[1-2]=gpu:a100:2(IDX:0,3);n3=shard:3(0/4,3/4);n4=shard:t4:2(IDX:1)")

    amounts = {node: [(one.number, one.gres.amount) for one in cards] for node, cards in found.items()}
    assert amounts == {"n1": [(0, 1), (3, 1)], "n2": [(0, 1), (3, 1)], "n3": [(1, 3)], "n4": [(1, 2)]}


@pytest.mark.parametrize("text", ["held (see ticket)", "n1=gpu:2(IDX:0)", "n1=gpu:2(IDX:0,0)", "n1=gpu:1(IDX:N/A)"])
def test_any_other_comment_names_no_card(text):
    assert gres.indexes(text) == {}


def test_nodes_are_read_from_one_line_or_several():
    lines = ["NodeName=a Gres=gpu:2 GresUsed=gpu:1", "NodeName=b", "  Gres=(null)", "  Comment=was Gres=gpu:8"]

    assert read_nodes(lines, "nodes") == {"a": "gpu:2", "b": ""}


@pytest.mark.parametrize(
    ("lines", "message"),
    [(["PARTITION AVAIL"], "scontrol show node"), (["NodeName=a", "Gres=gpu:t4:x"], "line 2.*'x' is not a count")],
)
def test_another_file_is_not_taken_for_nodes(lines, message):
    with pytest.raises(BadInput, match=message):
        read_nodes(lines, "nodes")


@pytest.mark.parametrize(
    ("start", "end", "elapsed", "in_utc", "certain"),
    [
        ("01:30", "02:30", 3600, ("23:30", "00:30"), True),
        ("01:30", "02:30", 7200, ("23:30", "01:30"), True),
        ("02:30", "03:30", 3600, ("01:30", "02:30"), True),
        ("02:50", "02:10", None, ("00:50", "01:10"), True),
        ("02:10", "02:20", 600, ("00:10", "00:20"), False),
        ("01:30", "02:30", None, ("23:30", "00:30"), False),
    ],
)
def test_the_repeated_hour_is_settled_where_it_can_be(start, end, elapsed, in_utc, certain):
    clock = times.Clock(ZoneInfo("Europe/Berlin"))

    span = times.settle((), *(clock.readings(f"2023-10-29T{one}:00") for one in (start, end)), elapsed)

    assert tuple(f"{times.instant(one):%H:%M}" for one in (span.start, span.end)) == in_utc
    assert span.certain == certain
