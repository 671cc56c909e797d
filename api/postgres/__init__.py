"""A real Postgres that `gpuledger serve` runs for itself when it is given no database URL."""

from api.postgres.account import EmbeddedPostgresError, default_data_dir
from api.postgres.binaries import find_binaries
from api.postgres.server import embedded

__all__ = ["EmbeddedPostgresError", "default_data_dir", "embedded", "find_binaries"]
