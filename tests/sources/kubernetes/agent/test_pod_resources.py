import asyncio
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpuledger.sources.kubernetes.agent.mig_cards import MigCards
from gpuledger.sources.kubernetes.agent.pod_resources import NoReading, Reading, decode, read
from tests.support.kubelet_sockets import RESOURCE, PodResources, list_answer


@pytest.fixture
def kubelet():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # A socket's path must be short.
        kubelet = PodResources(Path(folder) / "kubelet.sock", ["GPU-a", "GPU-b", "GPU-c"]).listen()
        yield kubelet
        kubelet.close()


def test_the_entries_of_one_resource_are_put_together(kubelet):
    kubelet.pods = {"train": ["GPU-c", "GPU-a"], "web": []}

    assert asyncio.run(read(kubelet.path)) == Reading(
        {RESOURCE: {"GPU-a", "GPU-b", "GPU-c"}}, {"default/train": {RESOURCE: {"GPU-a", "GPU-c"}}}
    )


def test_a_missing_socket_is_named_and_a_new_one_is_found(kubelet):
    kubelet.hang_up()
    with pytest.raises(NoReading, match=r"kubelet\.sock: No such file"):
        asyncio.run(read(kubelet.path))

    kubelet.listen()
    assert asyncio.run(read(kubelet.path)).allocatable


def test_a_name_that_two_pods_have_at_once_tells_of_neither():
    assert decode(b"", list_answer([("x", ["GPU-a"]), ("x", ["GPU-b"]), ("y", ["GPU-c"])])).pods.keys() == {"default/y"}


@given(st.data())
def test_an_answer_that_is_cut_short_is_never_taken_for_fewer_devices(data):
    whole = list_answer([("x", ["GPU-a", "GPU-b"])])
    with pytest.raises(NoReading):
        decode(b"", whole[: data.draw(st.integers(1, len(whole) - 1))])


def test_nvidia_smi_is_asked_once_for_the_cards_of_mig_instances(tmp_path, monkeypatch):
    program, calls = tmp_path / "nvidia-smi", tmp_path / "calls"
    program.write_text(f"""#!/bin/sh
if [ "$1" = -L ]; then
  echo >>{calls}
  echo 'GPU 0: NVIDIA A30 (UUID: GPU-a)'
  echo '  MIG 2g.12gb Device 0: (UUID: MIG-1)'
elif [ "$1" = -q ]; then
  exit 2
else
  printf 'index, uuid, name, memory.total [MiB]\\n0, GPU-a, NVIDIA A30, 24576 MiB\\n'
fi
""")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    cards, reading = MigCards(), Reading({"nvidia.com/mig-2g.12gb": frozenset(["MIG-1::0"])}, {})

    assert [asyncio.run(cards.of(reading)) for _ in range(2)] == [{"MIG-1": "GPU-a"}] * 2
    assert calls.read_text() == "\n"
