"""A real Postgres that `gpuledger serve` runs for itself when it is given no database URL."""

from gpuledger.postgres.account import EmbeddedPostgresError, default_data_dir
from gpuledger.postgres.binaries import find_binaries
from gpuledger.postgres.server import embedded

__all__ = ["EmbeddedPostgresError", "default_data_dir", "embedded", "find_binaries"]
