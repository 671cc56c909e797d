"""How the programs that follow a cluster log."""

import logging

from gpuledger.output import safe


class _OneSafeLine(logging.Formatter):
    """Messages quote annotations and jobs' names, which any user of the cluster can write."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return safe(super().formatMessage(record))


def log_to_stderr(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneSafeLine("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("gpuledger.sources").setLevel(level)
