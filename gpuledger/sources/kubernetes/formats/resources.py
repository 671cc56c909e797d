"""Tells GPUs from other extended resources, by name."""

import re
from functools import lru_cache

NVIDIA_DOMAIN = "nvidia.com"
NVIDIA = "nvidia.com/gpu"
AMD = "amd.com/gpu"
MIG = "nvidia.com/mig-"
SHARED = ".shared"

# An operator may rename NVIDIA's resource, and KubeVirt's plugin names it after the card.
_COUNTED = re.compile(
    r"amd\.com/(gpu|[sdtqc]px_nps\d+)"
    r"|gpu\.intel\.com/(i915|xe|dxg)"
    r"|nvidia\.com/mig-.+"
    r"|nvidia\.com/(.+[-_.])?([pv]?gpu|tesla|geforce|quadro|[rg]tx\w*|g?[ahblptv]\d{1,4}[a-z]?)([-_.].+)?",
    re.IGNORECASE,
)
# An amount of something on a card, or one of NVIDIA's vGPU profiles, such as A10-12Q, whose part is not known.
_NO_CARD = re.compile(r"nvidia\.com/(.*[-_.](mem|memory|cores?|percentage)([-_.].*)?|.*-\d+[ABCQ]|GRID.*)")
_ACCELERATOR = re.compile(
    r"gpu|cuda|ascend|gaudi|neuron|iluvatar|^(nvidia|amd)\.com/|(^|[^a-z])v?(npu|tpu|xpu|mlu|dcu|gcu)($|[^a-z])",
    re.IGNORECASE,
)
_NO_ACCELERATOR = re.compile(
    r"rdma|roce|mlnx|sriov|hostdev|nvswitch|imex|gpudirect|monitoring|priority|infiniband|network"
    r"|(^|[^a-z])(nics?|net|ib|sf|vf|dpu|sev|snp|xgmi)($|[^a-z])",
    re.IGNORECASE,
)
# Read by the modules beside this one, or made up by kube-scheduler for a DRA class.
_READ_ELSEWHERE = re.compile(
    r"gpuledger\.io/.*|deviceclass\.resource\.kubernetes\.io/.*"
    r"|nvidia\.com/gpu(mem|mem-percentage|cores)"
    r"|volcano\.sh/(vgpu-(number|memory|memory-percentage|cores)|gpu-(number|memory))"
    r"|koordinator\.sh/gpu(-core|-memory|-memory-ratio|\.shared)?"
)


@lru_cache(maxsize=4096)
def is_counted(resource: str) -> bool:
    """Whether one of it is a card, a partition of one, or a replica of either."""
    if resource.startswith(MIG):
        return True
    return bool(_COUNTED.fullmatch(resource)) and not (_NO_CARD.fullmatch(resource) or _NO_ACCELERATOR.search(resource))


@lru_cache(maxsize=4096)
def is_unknown_gpu(resource: str) -> bool:
    """Whether it looks like a GPU or another accelerator, and no format reads it."""
    if "/" not in resource or is_counted(resource) or _READ_ELSEWHERE.fullmatch(resource):
        return False
    return looks_like_gpu(resource)


def looks_like_gpu(name: str) -> bool:
    return bool(_ACCELERATOR.search(name)) and not _NO_ACCELERATOR.search(name)


def vendor_of(resource: str) -> str:
    return resource.partition("/")[0]


def profile_of(resource: str) -> str | None:
    """A MIG resource's profile. A resource's name cannot have a `+`, so `1g.10gb+me` is `1g.10gb.me`."""
    return resource.removeprefix(MIG).removesuffix(SHARED) if resource.startswith(MIG) else None
