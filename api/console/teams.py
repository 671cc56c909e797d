"""The pages that are open to a caller who is limited to a queue. Any other page is closed to them.

Open one only once it keeps to `Visit.within`, and shows nothing that the API would refuse that caller.
"""

LISTS = frozenset(
    {"allocations", "line", "log", "queues", "search", "statements", "usage", "usage.csv", "waits", "failures"}
)
"""A `queue` parameter must lie within the caller's."""

SUBJECTS = frozenset({"allocations", "applications", "queues"})
"""Those whose `{page}/{id}` is open exactly where the API's route of the same path is."""


def is_listed(page: list[str]) -> bool:
    """By the parts of the path after the cluster. A page under one that is open is not open by that."""
    match page:
        case [] | ["statements", _]:
            return True
        case [name]:
            return name in LISTS
    return False
