"""`gpuledger node register`, `run` and `agent`: shared machines with no Kubernetes."""

import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from typer import Argument, Exit, Option, Typer
from typer.core import TyperCommand

from gpuledger.cli import times
from gpuledger.cli.asking import Asking, asks
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.exits import report
from gpuledger.cli.inventory_tables import DEVICES
from gpuledger.cli.options import Json, Labels, Resources, amounts, pairs
from gpuledger.cli.tables import show_list
from gpuledger.errors import BadInput
from gpuledger.output import note, print_json
from ledger.client import Client
from ledger.core.model.refusals import Forbidden, LedgerError, Unauthenticated
from ledger.core.model.values import ROOT, Ask

OWN_FAILURE = 125
REGISTER_SECONDS = 60

Node = Annotated[
    str | None, Option(envvar="GPULEDGER_NODE", metavar="ID", help="This host in the ledger.  [default: its host name]")
]


def _tell(line: str) -> None:
    # A terminal that was closed must not keep GPUs from being released.
    with suppress(OSError):
        note(f"gpuledger: {line}")


@connected
def register(
    client: Client,
    id: Annotated[str | None, Argument(envvar="GPULEDGER_NODE", help="The node; the host name if absent.")] = None,
    files: Annotated[
        list[Path] | None,
        Option("--file", "-f", metavar="FILE", help="Saved output of nvidia-smi, or - for stdin. May repeat."),
    ] = None,
    resource: Resources = None,
    label: Labels = None,
    as_json: Json = False,
) -> None:
    """Declare a node with the GPUs and MIG instances that nvidia-smi shows. Its labels and grants are kept.

    Saved output is that of `nvidia-smi -L`, which has the MIG instances, and of `nvidia-smi -q`, which has memory and
    faults. `nvidia-smi --query-gpu=index,uuid,name,memory.total --format=csv` will do for a machine without MIG.

    \b
    Examples:
      gpuledger node register
      gpuledger node register lab-2 --file list.txt --file report.txt
    """
    from gpuledger.sources.excerpt import Excerpt
    from gpuledger.sources.files.text import read_text
    from gpuledger.sources.hosts import driver, registering, smi

    node = id or socket.gethostname()
    resources, labels = amounts("--resource", resource), pairs("--label", label)
    survey = smi.parse_survey([(str(path), read_text(path)) for path in files]) if files else driver.survey()
    new = registering.merged(Excerpt(client, node), node, survey, {} if files else registering.own_resources())
    receipt = client.declare_node(
        node, resources=new.resources | resources, labels=new.labels | labels, devices=new.devices
    )
    marked = list(registering.mark_health(client, Excerpt(client, node), survey))
    for line in marked:
        note(line)
    if survey.lost:
        note(f"Some GPU does not answer: {survey.lost}")
    if any(device.memory_mib is None for device in new.devices):
        advice = f" Give the output of `nvidia-smi {smi.LOG}` too." if files else ""
        note(f"The memory of some devices is not known, so they take no ask for memory.{advice}")
    if as_json:
        print_json(receipt)
        return
    show_list(list(client.devices(node=node)), DEVICES)
    note(f"Registered {node}." if receipt.changed or marked else "It was already so: nothing was written.")


class _Wrapper(TyperCommand):
    """Wrong usage must not look like an exit status of the command that is wrapped."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            if getattr(error, "exit_code", 0):
                error.exit_code = OWN_FAILURE  # type: ignore[attr-defined]
            raise


run = Typer()


@run.command("run", cls=_Wrapper, context_settings={"allow_interspersed_args": False})
@connected
@asks
def _run(
    connection: Connection,
    command: Annotated[list[str], Argument(metavar="-- COMMAND...", show_default=False)],
    asking: Asking,
    node: Node = None,
    wait: Annotated[bool, Option("--wait", help="Wait in line if the GPUs are not free now.")] = False,
    device: Annotated[
        list[str] | None, Option(metavar="ID", help="This GPU and no other, by id or index. May repeat.")
    ] = None,
    limit: Annotated[
        str | None, Option("--time", metavar="DURATION", help="End the command after so long, as 90m or 1-12:00:00.")
    ] = None,
    grace_seconds: Annotated[
        float, Option(metavar="SECONDS", min=0, help="From TERM to KILL, if evicted or out of time.")
    ] = 30,
) -> None:
    """Take GPUs of this host (one, unless --gpus says otherwise), run a command on them, and give them back.

    It sets CUDA_VISIBLE_DEVICES, passes on signals, and exits as the command does: 124 if its time ran out, 125 if it
    failed itself, 126 if the command cannot be executed, 127 if there is none of that name. A token that is limited to
    a queue needs no --queue.

    \b
    Examples:
      gpuledger run --gpus 2 --wait -- python train.py
      gpuledger run --milli 250 --queue root.students -- jupyter lab
      gpuledger run --gpu-memory-mib 8000 -- python serve.py
      gpuledger run --device 3 --time 2h --wait -- python bench.py
    """
    from gpuledger.sources.hosts import line, running

    try:
        wanted: dict[str, Any] = ({} if asking.gpus == 0 else {"gpus": {}}) | (asking.ask() or {})
        if device:
            if asking.gpus not in (None, len(device)):
                raise BadInput(f"--gpus is {asking.gpus}, and --device names {len(device)}.")
            wanted["gpus"] |= {"count": len(device)}
        span = None if limit is None else times.duration("--time", limit)
        host, by_memory = node or socket.gethostname(), asking.milli is None
        job = running.Job(
            command, _checked(wanted), host, wait, grace_seconds, by_memory, device or (), span, "queue" in wanted
        )
        status = running.run(connection.client, job, _tell)
    except LedgerError as error:
        report(error)
        if isinstance(error, line.NOT_NOW):
            note("With --wait, it waits in line.")
        status = OWN_FAILURE
    raise Exit(status)


def _checked(ask: dict[str, Any]) -> Ask:
    try:
        return msgspec.convert(ask, Ask)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"These options make no ask: {error}") from None


@connected
def agent(
    client: Client,
    node: Node = None,
    queue: Annotated[str, Option(metavar="PATH", help="The queue charged for what bypassed the ledger.")] = ROOT,
    ignore: Annotated[
        list[str] | None, Option(metavar="NAME", help="A process name that holds no GPU. May repeat.")
    ] = None,
    interval_seconds: Annotated[float, Option(metavar="SECONDS", min=0.1, max=3600, help="Between two looks.")] = 5,
    once: Annotated[bool, Option("--once", help="Look once and exit, as from cron.")] = False,
) -> None:
    """Keep this host's node true: register its GPUs, free what killed runs left, adopt what bypassed the ledger.

    \b
    Examples:
      gpuledger agent
      gpuledger agent --queue root.unaccounted --ignore nvidia-cuda-mps-server
    """
    from gpuledger.sources.hosts import marks
    from gpuledger.sources.hosts.agent import Agent

    marks.this_host()
    own = Agent(client, node or socket.gethostname(), _checked({"queue": queue}).queue, ignore or (), _tell)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    said: list[str] = []
    register_at = 0.0
    with suppress(KeyboardInterrupt):
        while True:
            duties: list[Callable[[], object]] = [own.free_orphans, own.adopt_bypassers]
            if time.monotonic() >= register_at:
                duties.insert(1, own.keep_registered)
                register_at = time.monotonic() + REGISTER_SECONDS
            failures = _do_each(duties)
            for failure in failures:
                if once or isinstance(failure, Unauthenticated | Forbidden):
                    raise failure
                if str(failure) not in said:
                    _tell(f"{failure} Trying again.")
            if once:
                return
            if failures:
                register_at = 0.0
            said = [str(failure) for failure in failures]
            time.sleep(interval_seconds)


def _do_each(duties: list[Callable[[], object]]) -> list[LedgerError]:
    """A broken driver must not keep what killed runs left from being freed, nor the other way round."""
    failures = []
    for duty in duties:
        try:
            duty()
        except LedgerError as error:
            failures.append(error)
    return failures
