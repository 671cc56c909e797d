"""A replica's own log, on stderr: lines for people, or one JSON object a line for a collector."""

import json
import logging
from datetime import UTC, datetime
from enum import StrEnum

from api.request_id import request_id
from ledger.core.model.values import rfc3339


class Format(StrEnum):
    text = "text"
    json = "json"


class Level(StrEnum):
    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


class _Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.message}"
        request = request_id.get().decode()
        return f"{line} [{request}]" if request else line


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": rfc3339(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if id := request_id.get():
            entry["request_id"] = id.decode()
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def configure(format: Format = Format.text, level: Level = Level.info) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if format is Format.json else _Text())
    wanted = logging.getLevelNamesMapping()[level.upper()]
    # Libraries stay quiet at `debug`: theirs would show statements and headers.
    logging.basicConfig(level=max(wanted, logging.WARNING), handlers=[handler], force=True)
    for package in ("api", "gpuledger", "ledger", "migrations", "projections"):
        logging.getLogger(package).setLevel(wanted)
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    logging.captureWarnings(True)
