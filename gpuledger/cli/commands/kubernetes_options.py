"""What the `gpuledger kubernetes` commands share: how they find the cluster, and how they log."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from gpuledger.output import safe

Kubeconfig = Annotated[
    Path | None,
    Option(metavar="FILE", help="Default: the pod's service account, else $KUBECONFIG, else ~/.kube/config."),
]
Context = Annotated[str | None, Option(metavar="NAME", help="A context of the kubeconfig other than its current one.")]


class _OneSafeLine(logging.Formatter):
    """Messages quote annotations, which any user of the cluster can write."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return safe(super().formatMessage(record))


def log_to_stderr(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneSafeLine("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("gpuledger.sources").setLevel(level)
