"""The id of the request that is being served, for the lines that are logged meanwhile."""

from contextvars import ContextVar

request_id: ContextVar[bytes] = ContextVar("request_id", default=b"")
