"""A cluster's state as a replica has read it from the log, and the objection when the log loses what it saw."""

import logging
from contextlib import suppress

from msgspec.structs import replace

from ledger.core.model.refusals import Archived
from ledger.core.placement import best_fit
from ledger.log.chain import Position
from ledger.log.errors import BrokenLog
from ledger.log.heads import Head
from ledger.log.operations import Log
from ledger.log.replay import Replay

log = logging.getLogger(__name__)

STALE_NODES = 1_000
"""A standby lets the placement index go this stale, which bounds the work left for its first grant."""


class Follower:
    def __init__(self, log: Log, url: str, head: Head) -> None:
        self._log, self._url = log, url
        self.replay: Replay | None = None
        self._highest_epoch, self._furthest = head.epoch, head
        self.witnessed = Position()
        """The furthest position that this replica has seen in the log. It must never leave it."""

        self._objection: tuple[Position, Head] | None = None
        """What was lost and the head that lacked it, until the cluster is seen resumed: the pause can be lost too."""

    def see(self, head: Head) -> None:
        """Call it with every head, also while leading."""
        self._highest_epoch = max(self._highest_epoch, head.epoch)
        if head.incarnation != self._furthest.incarnation:
            self._witness(self._furthest.position)  # Its events may be gone before they were read.
            self._furthest = head
        elif head.seq > self._furthest.seq:
            self._furthest = head
        lacking = self._objection[1] if self._objection else None
        if lacking and head.incarnation == lacking.incarnation and head.epoch > lacking.epoch and not head.pause_reason:
            self._objection = None

    def _witness(self, position: Position) -> None:
        if position.seq > self.witnessed.seq:
            self.witnessed = position

    async def follow(self, head: Head) -> Replay:
        """Bring the state to this head, or leave it where it is if that is later and still in the log."""
        head.require_known_format()
        if self._objection and head.pause_reason is None and head.incarnation != self._objection[1].incarnation:
            self.witnessed, self.replay, self._objection = self._objection[0], None, None
        # A state that was loaded only part of the way fits any history that begins as this one did.
        if self.replay is not None and self.replay.state.seq < self.witnessed.seq and await self._was_rewound(head):
            self.replay = None
        if self.replay is not None and head.seq >= self.replay.state.seq:
            # A chain that breaks here may be another history, after a rewind. If it is damage, it breaks again below.
            # What is archived is made up for by the base state.
            with suppress(BrokenLog, Archived):
                return await self._advance(self.replay, head)
            self.replay = None
        if await self._was_rewound(head):
            self.replay = None
        if self.replay is None:
            state, position = await self._log.load_snapshot(head.id, head.seq)
            self.replay = Replay(state, position.hash)
            await self._advance(self.replay, head)
        return self.replay

    async def _advance(self, replay: Replay, head: Head) -> Replay:
        while replay.state.seq < head.seq:
            replay.feed(await self._log.events(head.id, replay.state.seq, head.seq))
        replay.require_at(head.position)
        if len(replay.state.free_room.stale) > STALE_NODES:
            best_fit.refresh(replay.state)
        self._witness(head.position)
        return replay

    async def _was_rewound(self, head: Head) -> bool:
        """If the log has lost events that this replica saw, their grants may be in use: stop granting."""
        if await self._log.contains(head.id, witnessed := self.witnessed):
            return False
        reason = (
            f"The log no longer holds event {witnessed.seq} as {self._url} saw it: the database "
            "was rewound, and grants may be missing. Adopt what is running, then resume."
        )
        await self._log.pause_and_depose(head.id, reason, self._highest_epoch)
        log.error("Cluster %s is paused. %s", head.name, reason)
        self.witnessed, self._objection = Position(), (witnessed, replace(head, epoch=self._highest_epoch))
        return True
