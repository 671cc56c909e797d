"""What a pod's author is told about a share that no device can give."""

import msgspec

from gpuledger.sources.kubernetes.objects import Pod
from gpuledger.sources.kubernetes.pods import read_pod
from tests.sources.kubernetes import manifests as make


def asking(milli):
    manifest = make.guarded("p", milli)
    manifest["metadata"] |= {"uid": "u", "resourceVersion": "1"}
    return read_pod(msgspec.json.decode(msgspec.json.encode(manifest), type=Pod))


def test_a_share_may_be_a_whole_device():
    assert asking(1000).share.milli == 1000


def test_a_share_above_one_device_names_its_key_and_the_key_for_more_devices():
    (flaw,) = asking(1001).flaws
    assert flaw.detail.startswith("gpuledger.io/gpu-milli: 1001 is more than one device")
    assert "gpuledger.io/gpu-count" in flaw.detail
