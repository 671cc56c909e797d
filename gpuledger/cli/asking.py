"""The options that make an ask, and those that go with its grant."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import BadParameter, Option

from gpuledger.cli.options import Labels, Resources, amounts, gathered, pairs
from gpuledger.errors import BadInput

Attempt = Annotated[int, Option(metavar="N", min=1, help="The attempt meant, so that a later one is never touched.")]
Owner = Annotated[str | None, Option(metavar="ID", help="Marks the grant as yours, against a rival's.")]
Ttl = Annotated[float | None, Option(metavar="SECONDS", help="Roll back unless a bind begins by then.")]


def _count(text: str) -> int:
    if text.isdecimal() and len(text) < 10:
        return int(text)
    raise BadParameter(f"{text!r} is not a number of devices. For a share of one, as a half, give --milli 500.")


@dataclass(frozen=True)
class Asking:
    """The options that make an ask."""

    gpus: Annotated[int | None, Option(metavar="N", parser=_count, help="How many devices of one node.")] = None
    milli: Annotated[int | None, Option(metavar="N", min=0, max=1000, help="Thousandths of each, or all.")] = None
    gpu_memory_mib: Annotated[int | None, Option(metavar="N", min=0, help="Memory on each.")] = None
    model: Annotated[list[str] | None, Option(metavar="TEXT", help="A model that will do. May repeat.")] = None
    resource: Resources = None
    queue: Annotated[str | None, Option(metavar="PATH", help="The queue to charge; root if absent.")] = None
    application: Annotated[str | None, Option(metavar="ID", help="The application that it belongs to.")] = None
    name: Annotated[str | None, Option(metavar="TEXT", help="What people call it.")] = None
    label: Labels = None
    node_selector: Annotated[list[str] | None, Option(metavar="K=V", help="A label that its node must have.")] = None
    priority: Annotated[
        int | None, Option(metavar="N", help="In its queue's line, the higher goes first. Above 0 needs a scheduler.")
    ] = None

    def ask(self) -> dict[str, Any] | None:
        """Null if no option was given, for an ask that the ledger already has."""
        gpus = _given(count=self.gpus, milli=self.milli, memory_mib=self.gpu_memory_mib, models=self.model or None)
        if self.gpus == 0 and len(gpus) > 1:
            raise BadInput("--gpus 0 leaves nothing for --milli, --gpu-memory-mib or --model to describe")
        ask = _given(
            name=self.name,
            queue=self.queue,
            application=self.application,
            labels=pairs("--label", self.label) or None,
            node_selector=pairs("--node-selector", self.node_selector) or None,
            resources=amounts("--resource", self.resource) or None,
            gpus=gpus if gpus and self.gpus != 0 else None,
            priority=self.priority,
        )
        return ask if ask or gpus else None


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


asks = gathered("asking", Asking)
