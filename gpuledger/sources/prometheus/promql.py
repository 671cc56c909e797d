"""Selectors in PromQL. Whatever a user or a label says is quoted, so it stays text."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gpuledger.errors import BadInput

# Both are exported by default, and for MIG instances, which DCGM_FI_DEV_GPU_UTIL is not. Some releases of DCGM lack the
# second under MIG, and some installations keep only a few metrics. The others are their names in dcgm-exporter 1.
METRICS = ("DCGM_FI_DEV_SM_CLOCK", "DCGM_FI_DEV_FB_USED", "dcgm_sm_clock", "dcgm_fb_used")

_MATCHER = re.compile(r"([A-Za-z_]\w*)(=~|!~|!=|=)(.*)", re.ASCII | re.DOTALL)
_SPECIAL = re.compile(r"[\\.+*?()|\[\]{}^$]")


class Matcher(NamedTuple):
    label: str
    operator: str
    value: str

    def __str__(self) -> str:
        return f"{self.label}{self.operator}{json.dumps(self.value, ensure_ascii=False)}"


def parse_matcher(text: str) -> Matcher:
    found = _MATCHER.fullmatch(text)
    if found is None:
        raise BadInput(f"--select takes LABEL=VALUE, or the same with !=, =~ or !~, and not {text!r}")
    matcher = Matcher(*found.groups())
    # Quotes would be part of the value, and `!=` would then leave nothing out.
    if matcher.value.startswith(('"', "'")):
        raise BadInput(f"--select takes one label, and its value without quotes, and not {text!r}")
    return matcher


def one_of(label: str, values: Iterable[str]) -> Matcher:
    return Matcher(label, "=~", "|".join(_SPECIAL.sub(r"\\\g<0>", value) for value in values))


def selector(metrics: Sequence[str], matchers: Iterable[Matcher]) -> str:
    return "{" + ",".join(map(str, (one_of("__name__", metrics), *matchers))) + "}"
