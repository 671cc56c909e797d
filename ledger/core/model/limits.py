"""Every limit on what a caller may send."""

from msgspec import Struct

BODY_BYTES = 16 * 1024 * 1024
COMMANDS = 5_000
CALLS = 128
CALLS_BYTES = 16 * 1024
"""Of one request of independent calls. So small a body is never shed for its size."""

GANG_MEMBERS = 5_000
DEVICES_PER_NODE = 256
LABELS = 256
AMOUNTS = 256
MODELS = 256
RATES = 10_000
ERRORS = 256
STEPS = 32
SCHEDULERS = 1_000
AVOIDED_NODES = 1_000
VICTIMS = 10_000
QUEUE_LEVELS = 16
ID_LENGTH = 253
ACTOR_LENGTH = 1_024
CLAIMS = 16
TEXT_LENGTH = 4_096
PAGE_ROWS = 1_000
REASONS = 100
WARNINGS = 20
SMALLEST_PART = 0.000001
NAMED_HOLDERS = 100
RESOURCE_NAMES = 512
"""Different names in the asks that are live at once. Every queue keeps their sums."""

AMOUNT = 2**53 - 1
COUNTER = 2**31 - 1
DEVICE_MILLI = 1_000_000
QUERY_SECONDS = 60
REPORT_ROWS = 50_000
TTL_SECONDS = 366 * 24 * 3600
RESERVE_SECONDS = 3600

MIB = 1024 * 1024
PENDING_ASKS = 1_000_000
PENDING_MIB = 512


class PendingLimit(Struct, frozen=True):
    """How much may be pending in a cluster before `ask` records no more. An ask's bytes are those of its JSON."""

    asks: int = PENDING_ASKS
    bytes: int = PENDING_MIB * MIB


STUCK_SECONDS = 300
"""A grant that is still not bound after so long needs attention."""
