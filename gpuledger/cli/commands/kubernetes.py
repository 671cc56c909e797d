"""`gpuledger kubernetes`: scan or record a cluster, guard its scheduler, and compare it with the ledger."""

import logging
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import uvloop
from typer import Option, Typer

from api.access.addresses import is_loopback
from gpuledger.cli.commands.kubernetes_agent import agent
from gpuledger.cli.commands.kubernetes_options import Context, Kubeconfig
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.following import TIMEOUT_SECONDS, MetricsHost, MetricsPort, RecheckAfter, show_differences
from gpuledger.cli.logs import log_to_stderr
from gpuledger.cli.options import Json, gathered
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, print_json
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.daemon import Daemon, Settings
from gpuledger.sources.kubernetes.diff import lasting_differences
from gpuledger.sources.monitoring import Address
from ledger.client.errors import Unreachable
from ledger.core.model.refusals import LedgerError

app = Typer(help="Scan or record a Kubernetes cluster, guard its scheduler, or compare it with the ledger.")


@dataclass(frozen=True)
class Watching:
    kubeconfig: Kubeconfig = None
    context: Context = None
    evict: Annotated[bool, Option("--evict", help="Evict the pods of allocations that are `releasing`.")] = False
    end_applications_after: Annotated[
        float, Option(metavar="SECONDS", min=0, help="End an application that has had no pod for this long.")
    ] = 300
    metrics_port: MetricsPort = None
    metrics_host: MetricsHost = "127.0.0.1"

    def run(self, connection: Connection, extender: Address | None = None, settle_seconds: float = 0) -> None:
        monitoring = Address(self.metrics_host, self.metrics_port) if self.metrics_port else None
        settings = Settings(self.evict, self.end_applications_after, monitoring, extender, settle_seconds)
        api, client = ApiServer(self.kubeconfig, self.context), connection.async_client(timeout=TIMEOUT_SECONDS)
        log_to_stderr(logging.INFO)
        uvloop.run(Daemon(api, client, settings).run())


@app.command()
def scan(
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    files: Annotated[
        list[Path] | None,
        Option(
            "--file",
            "-f",
            metavar="FILE",
            help="Read what `kubectl get nodes,pods -A -o json` or `-o yaml` printed. `-` is stdin. May repeat.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the cards, who holds them and what is double-booked, with no ledger. Exits 1 on a double booking."""
    # Imported here, to keep them out of the memory of the programs that run on every node.
    from gpuledger.sources.kubernetes.scan import printing, report, snapshot

    if files and (kubeconfig or context):
        raise BadInput("give --file, or --kubeconfig and --context, not both")
    log_to_stderr(logging.ERROR)
    if files:
        seen = snapshot.of_files(dict.fromkeys(files))
    else:
        api = ApiServer(kubeconfig, context)
        note(f"Reading {api.url}")
        try:
            seen = uvloop.run(snapshot.of_cluster(api))
        except ApiError as error:
            raise _could_not_look(error) from None
    found = report.report_on(seen)
    (print_json if as_json else printing.print_report)(found)
    if found.double_booked:
        raise CheckFailed(f"{printing.counted(len(found.double_booked), 'device')} double-booked")


def _could_not_look(error: ApiError) -> LedgerError:
    """Exit status 1 says that something was found, so it must not also say that nothing was looked at."""
    return (BadInput if error.certain and error.status not in (410, 429) else Unreachable)(str(error))


@app.command()
@connected
@gathered("watching", Watching)
def watch(connection: Connection, watching: Watching) -> None:
    """Record nodes, devices and whatever any scheduler places on them. Without --evict it only reads the cluster."""
    watching.run(connection)


@app.command()
@connected
@gathered("watching", Watching)
def extender(
    connection: Connection,
    watching: Watching,
    host: Annotated[str, Option(help="Off loopback, it needs --tls-cert and --client-ca.")] = "127.0.0.1",
    port: Annotated[int, Option(min=1, max=65535, help="Where kube-scheduler finds the extender.")] = 8471,
    tls_cert: Annotated[Path | None, Option(metavar="FILE", help="Serve https with this certificate.")] = None,
    tls_key: Annotated[Path | None, Option(metavar="FILE", help="Its key.")] = None,
    client_ca: Annotated[
        Path | None, Option(metavar="FILE", help="Answer only callers with a certificate from this authority.")
    ] = None,
    settle_after: Annotated[
        float, Option(metavar="SECONDS", min=0, help="Look into a bind of unknown outcome after this long.")
    ] = 10,
) -> None:
    """Filter, prioritize and bind for kube-scheduler, through the ledger. It also does all that `watch` does."""
    watching.run(connection, Address(host, port, _tls(host, tls_cert, tls_key, client_ca)), settle_after)


app.command()(agent)


def _tls(host: str, cert: Path | None, key: Path | None, client_ca: Path | None) -> ssl.SSLContext | None:
    if not is_loopback(host) and not (cert and client_ca):
        raise BadInput(f"whoever reaches the extender can bind pods: on {host} it needs --tls-cert and --client-ca")
    if cert is None:
        if key or client_ca:
            raise BadInput("--tls-key and --client-ca need --tls-cert")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key)
        if client_ca:
            context.load_verify_locations(client_ca)
            context.verify_mode = ssl.CERT_REQUIRED
    except OSError as error:
        raise BadInput(f"the TLS files cannot be used: {error}") from None
    return context


@app.command()
@connected
def diff(
    connection: Connection,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    recheck_after: RecheckAfter = 2,
    as_json: Json = False,
) -> None:
    """List where the ledger and the cluster disagree. Exits 1 if they do, and 2 or 3 if it could not look."""
    api, client = ApiServer(kubeconfig, context), connection.async_client(timeout=TIMEOUT_SECONDS)
    log_to_stderr(logging.ERROR)
    try:
        show_differences(lasting_differences(api, client, recheck_after), as_json)
    except ApiError as error:
        raise _could_not_look(error) from None
