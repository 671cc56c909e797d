"""Runs `gpuledger` with a wall clock that the campaign can move, and, to test the checker, with a safeguard cut out.

The product has no switch for either. They are patched in here.
"""

import datetime
import os
import sys
import time
from pathlib import Path
from typing import Any

import gpuledger
from benchmarks.campaign.clients import NODES
from ledger.core.rules import recall
from ledger.log import append, lease
from ledger.log.database import Connection
from ledger.log.heads import Head
from ledger.log.replay import Replay
from ledger.replica.cluster_replica import ClusterReplica
from ledger.replica.follower import Follower
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.live_rows import LiveRows


def follow_clock(file: Path) -> None:
    """Puts the wall clock ahead by as many seconds as the file says, for `time.time` and the product's `datetime`."""
    true_time, true_datetime = time.time, datetime.datetime
    time.time = lambda: true_time() + int(file.read_bytes())

    class StandIn(type):
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, true_datetime)

    class Skewed(true_datetime, metaclass=StandIn):
        def __new__(cls, *args: Any, **kwargs: Any) -> Any:
            return true_datetime(*args, **kwargs)

        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return true_datetime.fromtimestamp(time.time(), tz)

    for name, module in sys.modules.items():
        if name.startswith(("ledger.replica.", "ledger.log.")) and getattr(module, "datetime", None) is true_datetime:
            module.datetime = Skewed


def without_the_fence() -> None:
    """A leader writes whatever became of the head, and takes no hint that it was deposed."""
    fence = "epoch = $2 AND seq = $3 AND hash = $4"
    if fence not in append.FENCED_HEAD:
        raise SystemExit("The fence is no longer where this launcher cuts it.")
    append.FENCED_HEAD = append.FENCED_HEAD.replace(fence, "($2::bigint, $3::bigint, $4::bytea) IS NOT NULL")
    see = ClusterReplica.see
    ClusterReplica.see = lambda cluster_replica, head: None if cluster_replica.writer else see(cluster_replica, head)

    async def extend(*_: object) -> None:
        pass

    # On waking, either would end the term before a write: a refused renewal, or the deadline of a commit under way.
    lease.extend, Connection.sever = extend, lambda connection: None


def without_catching_up() -> None:
    """A standby stops following once it knows the nodes, and on winning claims that its state is at the head."""
    follow = Follower.follow

    async def pretend(follower: Follower, head: Head) -> Replay:
        if follower.replay is None or len(follower.replay.state.nodes) < len(NODES):
            return await follow(follower, head)
        follower.replay.state.seq, follower.replay.hash = head.seq, head.hash
        return follower.replay

    async def agrees(*_: object) -> bool:
        return True

    Follower.follow = pretend
    recall.unknown_ids = lambda state, commands: set()  # nor does it look in the log for ids that it has not met
    for projection in PROJECTIONS:  # a new leader would also notice that its state and the projections differ
        type(projection).agrees = agrees
    LiveRows.are_as_many = agrees


SABOTAGES = {"": lambda: None, "fence": without_the_fence, "catch-up": without_catching_up}

if __name__ == "__main__":
    follow_clock(Path(os.environ["CAMPAIGN_CLOCK"]))
    SABOTAGES[os.environ["CAMPAIGN_SABOTAGE"]]()
    gpuledger.main()
