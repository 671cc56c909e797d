"""What the `watch` and `diff` commands of Kubernetes and Slurm share."""

from collections.abc import Coroutine, Sequence
from typing import Annotated, Any

import uvloop
from typer import Option

from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import print_json, print_table
from gpuledger.sources.differences import Difference
from ledger.core.model.refusals import Forbidden, NotFound, Unauthenticated

# A state of 40,000 allocations takes longer to send than the client's default allows.
TIMEOUT_SECONDS = 60

MetricsPort = Annotated[
    int | None, Option(metavar="PORT", min=1, max=65535, help="Serve /metrics, /healthz and /readyz here.")
]
MetricsHost = Annotated[str, Option(metavar="HOST", help="The address for --metrics-port.")]
RecheckAfter = Annotated[
    float, Option(metavar="SECONDS", min=0, help="List only what still differs this much later. 0 looks once.")
]

_FIELDS = ("kind", "name", "id", "code", "detail")


def show_differences(look: Coroutine[None, None, Sequence[Difference[Any]]], as_json: bool) -> None:
    """Exit status 1 says that something was found, so no refusal may end with it."""
    try:
        rows = [[getattr(one, name) for name in _FIELDS] for one in uvloop.run(look)]
    except (Unauthenticated, Forbidden, NotFound) as error:
        raise BadInput(f"{error.detail} ({error.code})") from None
    if as_json:
        print_json([dict(zip(_FIELDS, row, strict=True)) for row in rows])
    else:
        print_table(_FIELDS, rows, empty="The ledger and the cluster agree.")
    if rows:
        raise CheckFailed(f"the ledger and the cluster differ in {len(rows)} place{'s' * (len(rows) > 1)}")
