"""What the `gpuledger kubernetes` commands share: how they find the cluster."""

from pathlib import Path
from typing import Annotated

from typer import Option

Kubeconfig = Annotated[
    Path | None,
    Option(metavar="FILE", help="Default: the pod's service account, else $KUBECONFIG, else ~/.kube/config."),
]
Context = Annotated[str | None, Option(metavar="NAME", help="A context of the kubeconfig other than its current one.")]
