"""Reading what nvidia-smi prints."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.sources.files.text import read_text
from gpuledger.sources.hosts import smi
from gpuledger.sources.hosts.line import fitted
from gpuledger.sources.mig import part_of
from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import Device, Gpus
from tests.sources.hosts.reports import report
from tests.support.needs import shared_data

LIST = """\
GPU 0: NVIDIA A100 (UUID: GPU-aa)
  MIG 3g.20gb     Device  0: (UUID: MIG-a0)
  MIG 1c.3g.20gb  Device  1: (UUID: MIG-GPU-aa/2/0)
GPU 1: Tesla T4 (UUID: GPU-bb)
"""
QUERY = "index, uuid, name, memory.total [MiB]\n0, GPU-aa, NVIDIA A100, 40960 MiB\n1, GPU-bb, Tesla T4, [N/A]\n"


def survey(*texts):
    return smi.parse_survey([(f"file{number}", text) for number, text in enumerate(texts)])


def parse(*texts):
    return survey(*texts).devices


@pytest.mark.parametrize("texts", [(LIST, QUERY), (QUERY, LIST), (f"me@lab:~$ nvidia-smi -L\n{LIST}\n{QUERY}",)])
def test_the_list_gives_instances_and_the_query_gives_memory(texts):
    assert parse(*texts) == [
        Device("GPU-aa", 0, "NVIDIA A100", 40960),
        Device("MIG-a0", None, "NVIDIA A100 MIG 3g.20gb", None, parent="GPU-aa", part=3 / 7),
        Device("MIG-GPU-aa:2:0", None, "NVIDIA A100 MIG 1c.3g.20gb", None, parent="GPU-aa", part=1 / 7),
        Device("GPU-bb", 1, "Tesla T4", None),
    ]


def test_a_query_that_went_through_a_spreadsheet_reads_the_same():
    saved = QUERY.replace(", ", ";").replace("memory.total", "Memory Total").replace("NVIDIA ", "NVIDIA\u00a0")
    assert parse(saved) == parse(QUERY)


def test_a_jetson_has_a_bare_uuid_no_memory_and_no_processes():
    uuid = "0a1b2c3d-4e5f-5a6b-8c7d-9e0f1a2b3c4d"
    query = f"index, uuid, name, memory.total [MiB]\n0, {uuid}, Orin (nvgpu), [N/A]\n"

    assert parse(f"GPU 0: Orin (nvgpu) (UUID: {uuid})\n", query) == parse(query) == [Device(uuid, 0, "Orin (nvgpu)")]
    assert smi.cuda_name(uuid, 0) == "0"
    assert smi.parse_processes("gpu_uuid, pid\n[N/A], [N/A]\n") == []


def test_a_warning_of_the_driver_hides_no_gpu():
    warning = "WARNING: infoROM is corrupted at gpu 0000:3B:00.0\n"
    assert parse(warning + LIST, QUERY + warning) == parse(LIST, QUERY)


@pytest.mark.parametrize("heading", ["Shared FB Memory Usage", "FB Memory Usage"])
def test_an_instance_has_the_memory_that_is_reported_and_shared_memory_counts_once(heading):
    profiles = "1c.3g.71gb", "2c.3g.71gb", "1g.18gb", "1c.2g.35gb"
    listing = "GPU 0: NVIDIA H200 (UUID: GPU-aa)\n"
    listing += "".join(f"  MIG {profile} Device {at}: (UUID: MIG-{at})\n" for at, profile in enumerate(profiles))
    logged = report("GPU-aa", (2, 71424), (2, 71424), (9, 16384), (3, 33280)).replace("Shared FB Memory Usage", heading)

    assert [one.memory_mib for one in parse(listing, logged)] == [143771, 23808, 47616, 16384, 33280]
    assert parse(listing + logged) == parse(logged, listing)
    assert {one.memory_mib for one in parse(listing)} == {None}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("uuid, mig.mode.current\nGPU-aa, Enabled\nGPU-bb, Enabled\n", smi.NO_INSTANCE),
        (report("GPU-bb", mig=True), smi.NO_INSTANCE),
        ("uuid, pstate\nGPU-aa, P0\nGPU-bb, [GPU requires reset]\n", "GPU requires reset"),
        (report("GPU-bb", recovery="Drain and Reset"), "the recovery action is Drain and Reset"),
        ("uuid, pstate, mig.mode.current\nGPU-bb, [N/A], [N/A]\n", None),
        (report("GPU-bb"), None),
    ],
)
def test_a_gpu_that_can_run_nothing_has_a_fault(text, fault):
    assert survey(LIST, text).faults == ({"GPU-bb": fault} if fault else {})


@pytest.mark.parametrize(("memory_mib", "milli"), [(10240, 125), (40960, 500), (81920, 1000), (1, 1), (None, 1000)])
def test_a_run_that_asks_for_memory_takes_that_fraction_of_the_largest_gpu(memory_mib, milli):
    devices = [Device("a", memory_mib=40960), Device("b", memory_mib=81920)]
    assert fitted(Gpus(memory_mib=memory_mib), "n", devices, by_memory=True).milli == milli


def test_cuda_gets_an_old_drivers_instance_name_back():
    assert smi.cuda_name(smi.ledger_id("MIG-GPU-aa/2/0")) == "MIG-GPU-aa/2/0"


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([""], "no GPU"),
        (["No devices were found\n"], "line 1"),
        ([LIST + "Unable to determine the device handle for GPU2: Unknown Error\n"], "line 5: 'Unable"),
        (["  MIG 1g.5gb Device 0: (UUID: MIG-a)\n"], "line 1"),
        ([LIST, LIST], "GPU-aa is listed twice"),
        ([LIST, "GPU 0: NVIDIA A100 (UUID: GPU-cc)"], "same index"),
        ([LIST, QUERY.replace("GPU-bb", "GPU-cc")], "row 3: the list has no Tesla T4 GPU-cc"),
        (["0, GPU-aa, NVIDIA A100, 40960 MiB\n"], "CSV header"),
        ([QUERY.replace("40960 MiB", "40 GiB")], "row 2.*not a number of MiB"),
        (["uuid, mig.mode.current\nGPU-aa, Enabled\n"], "MIG mode"),
        ([QUERY.replace("GPU-bb", "[GPU is lost]")], "row 3.*GPU is lost"),
        ([LIST, report("GPU-cc")], "only the report of `-q` has GPU-cc"),
        ([QUERY, report("GPU-aa", (1, 20096))], "only `nvidia-smi -L` lists MIG instances"),
    ],
)
def test_output_that_could_lose_or_invent_a_gpu_is_refused(texts, message):
    with pytest.raises(BadInput, match=message):
        parse(*texts)


@pytest.mark.parametrize(
    ("machine", "model", "memory_mib", "instances_gib"),
    [
        ("h100-mig", "NVIDIA H100 80GB HBM3", 81559, [40, 20, 10, 10]),
        ("h200", "NVIDIA H200", 143771, []),
        ("l40s", "NVIDIA L40S", 46068, []),
        ("rtx2080-windows", "NVIDIA GeForce RTX 2080 SUPER", 8192, []),
    ],
)
def test_the_output_of_real_machines_is_read(machine, model, memory_mib, instances_gib):
    texts = [read_text(shared_data("nvidia-smi", f"{machine}.{kind}")) for kind in ("list.txt", "query.csv")]
    gpu, *instances = parse(*texts)
    assert (gpu.index, gpu.model, gpu.memory_mib) == (0, model, memory_mib)
    assert [(one.parent, one.memory_mib) for one in instances] == [(gpu.id, None) for _ in instances_gib]
    assert [one.part for one in instances] == [{40: 3, 20: 2, 10: 1}[size] / 7 for size in instances_gib]


names = st.from_regex(r"[A-Z][A-Za-z0-9()-]{4,12}( [A-Za-z0-9()-]{1,8}){0,3}", fullmatch=True)
machines = st.lists(st.tuples(st.uuids(), names, st.integers(1, 10**6), st.integers(0, 7)), min_size=1, max_size=8)


@given(machines, st.sampled_from([" MiB", ""]))
def test_any_machine_comes_back_as_it_was_printed(machine, unit):
    listing, query, expected = "", "name, memory.total [MiB], uuid\n", []
    for index, (uuid, name, memory, instances) in enumerate(machine):
        listing += f"GPU {index}: {name} (UUID: GPU-{uuid})\n"
        query += f"{name}, {memory}{unit}, GPU-{uuid}\n"
        expected.append(Device(f"GPU-{uuid}", index, name, memory))
        for number in range(instances):
            listing += f"  MIG 1g.5gb      Device {number:2}: (UUID: MIG-{uuid}{number})\n"
            instance = Device(f"MIG-{uuid}{number}", None, f"{name} MIG 1g.5gb", None, parent=f"GPU-{uuid}")
            expected.append(replace(instance, part=part_of(name, "1g.5gb")))
    assert parse(listing, query) == expected


@given(st.integers(0, len(LIST + QUERY)), st.integers(0, 20), st.text(max_size=8))
def test_damaged_output_is_a_valid_node_or_a_clear_error(start, length, patch):
    whole = LIST + QUERY
    try:
        devices = parse(whole[:start] + patch + whole[start + length :])
    except BadInput as error:
        assert "file0" in str(error)
    else:
        command = DeclareNode(id="n", devices=tuple(devices))
        assert msgspec.json.decode(msgspec.json.encode(command), type=DeclareNode) == command


def test_several_gpus_are_never_mig_instances_unless_their_model_is_named():
    devices = [*parse(LIST), Device("GPU-cc", 2, "Tesla T4")]
    assert fitted(Gpus(2), "n", devices).models == ("Tesla T4",)
    assert fitted(Gpus(1), "n", devices).models is None
    with pytest.raises(BadInput, match="needs 3, and 2 of n's devices would do"):
        fitted(Gpus(3), "n", devices)
