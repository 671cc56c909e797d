"""The HTTP client. `reads` and `writes` say what to send, `exchange` when to resend; the transports do the I/O."""

from ledger.client.clients import AsyncClient, Client
from ledger.client.exchange import DEFAULT_URL

__all__ = ["DEFAULT_URL", "AsyncClient", "Client"]
