"""`gpuledger kubernetes agent`, which runs on each node."""

import gc
import logging
import re
from pathlib import Path
from typing import Annotated

import uvloop
from typer import Option

from gpuledger.cli.commands.kubernetes_options import Context, Kubeconfig, log_to_stderr
from gpuledger.cli.connection import Connection, connected
from gpuledger.errors import BadInput
from gpuledger.sources.kubernetes.agent.node_agent import NodeAgent
from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.kubernetes.monitoring import Address

SOCKET = Path("/var/lib/kubelet/pod-resources/kubelet.sock")

_is_node_name = re.compile(r"[a-z0-9][a-z0-9.-]{0,252}").fullmatch


@connected
def agent(
    connection: Connection,
    node: Annotated[str, Option(metavar="NAME", help="This node's name in Kubernetes.")],
    socket: Annotated[Path, Option(metavar="PATH", help="The kubelet's PodResources socket.")] = SOCKET,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    metrics_port: Annotated[
        int | None, Option(metavar="PORT", min=1, max=65535, help="Serve /metrics, /healthz and /readyz here.")
    ] = None,
    metrics_host: Annotated[str, Option(metavar="HOST", help="The address for --metrics-port.")] = "127.0.0.1",
) -> None:
    """Record which cards one node's kubelet gave to each pod. It only reads the cluster, and runs beside `watch`."""
    if not _is_node_name(node):
        raise BadInput(f"--node: {node!r} is no name of a Kubernetes node. `kubectl get nodes` lists them")
    if socket.is_dir():
        raise BadInput(f"--socket: {socket} is a folder. The kubelet's socket is usually {SOCKET}")
    api, probes = ApiServer(kubeconfig, context), Address(metrics_host, metrics_port) if metrics_port else None
    log_to_stderr(logging.INFO)
    # Other commands collect rarely, to be quick with a large state. Here, garbage would be most of what grows.
    gc.set_threshold(700, 10, 10)
    uvloop.run(NodeAgent(api, connection.async_client(), node, socket).run(probes))
