"""`gpuledger kubernetes agent`, which runs on each node."""

import gc
import logging
import re
from pathlib import Path
from typing import Annotated

import uvloop
from typer import Option

from gpuledger.cli.commands.kubernetes_options import Context, Kubeconfig
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.following import MetricsHost, MetricsPort
from gpuledger.cli.logs import log_to_stderr
from gpuledger.errors import BadInput
from gpuledger.sources.kubernetes.agent.node_agent import NodeAgent
from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.monitoring import Address

SOCKET = Path("/var/lib/kubelet/pod-resources/kubelet.sock")

_is_node_name = re.compile(r"[a-z0-9][a-z0-9.-]{0,252}").fullmatch


@connected
def agent(
    connection: Connection,
    node: Annotated[str, Option(metavar="NAME", help="This node's name in Kubernetes.")],
    socket: Annotated[Path, Option(metavar="PATH", help="The kubelet's PodResources socket.")] = SOCKET,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    metrics_port: MetricsPort = None,
    metrics_host: MetricsHost = "127.0.0.1",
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
