"""What an import of history read, skipped and guessed."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class ImportSummary:
    """Each key is a phrase that follows its count: 400 `jobs`, 3 `jobs that never ran`. A count of 0 is not shown."""

    read: dict[str, float] = field(default_factory=dict)
    recorded: Counter[str] = field(default_factory=Counter)
    """What the cluster now has, as `new runs` and `runs that were there already`. Empty in a dry run."""

    skipped: Counter[str] = field(default_factory=Counter)
    guessed: Counter[str] = field(default_factory=Counter)
    gpu_seconds: float = 0
    """Of all that was read and not skipped, whether or not the cluster had it already."""
