"""The public Python names of gpu-ledger.

Each is imported on first use, so that the server's `import ledger.core` does not load the HTTP client.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from ledger import core` asks here before it tries the submodule.
        if name[0].isupper() or name in ("__all__", "commands"):
            public = import_module("ledger.public")
            if hasattr(public, name):
                return getattr(public, name)
        raise AttributeError(f"module 'ledger' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(import_module("ledger.public").__all__)
