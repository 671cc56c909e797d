"""The ways in which the campaign breaks things. Each does its damage, waits, and puts right what it broke."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.support.proxy import Link
from tests.support.replicas import Replica
from tests.support.servers import OnePostgres, Patroni, query
from tests.support.waiting import eventually

LEASE_SECONDS = 1
ANOTHER_HAS_WRITTEN = """
SELECT term.leader <> %s AND head.seq > term.seq FROM gpuledger.clusters head JOIN gpuledger.terms term USING (epoch)
"""


@dataclass
class Stage:
    postgres: OnePostgres | Patroni
    links: dict[Replica, Link]
    clocks: dict[Replica, Path]
    rng: random.Random

    def leader(self) -> Replica:
        def named() -> Replica | None:
            url = query(self.postgres.url, "SELECT leader FROM gpuledger.clusters")
            return next((replica for replica in self.links if replica.url == url), None)

        return eventually(named)

    def victim(self) -> Replica:
        """The leader, three times out of four."""
        leader = self.leader()
        return self.rng.choice([leader] * 6 + [replica for replica in self.links if replica is not leader])

    def outlast_the_lease(self, victim: Replica) -> None:
        """Waits until another leader has written, so that the victim comes back to a world that has moved on."""
        time.sleep(LEASE_SECONDS * self.rng.uniform(1.0, 1.3))
        deadline = time.monotonic() + 10 * LEASE_SECONDS
        while not query(self.postgres.url, ANOTHER_HAS_WRITTEN, victim.url) and time.monotonic() < deadline:
            time.sleep(0.05)


def kill(stage: Stage) -> None:
    replica = stage.victim()
    replica.kill()
    replica.start()


def terminate(stage: Stage) -> None:
    replica = stage.victim()
    replica.stop()
    replica.start()


def freeze(stage: Stage) -> None:
    replica = stage.victim()
    replica.freeze()
    stage.outlast_the_lease(replica)
    replica.thaw()


def sever(stage: Stage) -> None:
    link = stage.links[replica := stage.victim()]
    link.sever()
    stage.outlast_the_lease(replica)
    link.mend()


def stall(stage: Stage) -> None:
    link = stage.links[replica := stage.victim()]
    link.stall()
    stage.outlast_the_lease(replica)
    link.mend()


def lose_commit_reply(stage: Stage) -> None:
    def lost() -> int:
        return sum(link.replies_lost for link in stage.links.values())

    before = lost()
    for link in stage.links.values():
        link.losing = True
    eventually(lambda: lost() > before, interval=0.01)
    for link in stage.links.values():
        link.losing = False


def skew_clock(stage: Stage) -> None:
    """Steps a replica's wall clock, and leaves it there for the faults that follow."""
    set_clock(stage.clocks[stage.victim()], stage.rng.choice([-86_400, -3_600, -5, 5, 3_600, 86_400]))


def set_clock(file: Path, seconds_ahead: int) -> None:
    draft = file.with_suffix(".draft")
    draft.write_text(str(seconds_ahead))
    draft.replace(file)


def kill_postgres(stage: Stage) -> None:
    stage.postgres.crash()


Fault = Callable[[Stage], None]
WEIGHTS: dict[Fault, int] = {
    kill: 4,
    terminate: 1,
    freeze: 4,
    sever: 2,
    stall: 3,
    lose_commit_reply: 3,
    skew_clock: 2,
    kill_postgres: 1,
}


def schedule(rng: random.Random) -> Iterator[Fault]:
    """Every kind once, so that a short campaign misses none, then shuffled decks."""
    deck = list(WEIGHTS)
    while True:
        rng.shuffle(deck)
        yield from deck
        deck = [fault for fault, weight in WEIGHTS.items() for _ in range(weight)]
