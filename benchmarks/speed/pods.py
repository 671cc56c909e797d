"""The work: allocate, bind and release, with a tenth rolled back, on a cluster kept 80% full.

Ids are UUIDs, and a pod has a name and five labels. It imports nothing of the ledger, so any release can run it.
"""

import random
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

GPUS_PER_NODE = 8
FULL = 0.8
QUEUES = ["root.ml", "root.ml.vision", "root.ml.nlp", "root.batch"]


def node_name(node: int) -> str:
    return f"ip-10-42-{node // 250}-{node % 250}.us-east-2.compute.internal"


def device_id(node: int, gpu: int) -> str:
    return f"GPU-{uuid.uuid5(uuid.NAMESPACE_DNS, f'{gpu}.{node_name(node)}')}"


class Pods:
    """`held` are the ids of those that run."""

    def __init__(self, seed: object, held: list[str] | None = None) -> None:
        self.random, self.held = random.Random(str(seed)), held or []

    def allocate(self) -> dict:
        queue, number = self.random.choice(QUEUES[1:]), self.random.randrange(400)
        team, id = queue.rpartition(".")[2], str(uuid.UUID(int=self.random.getrandbits(128), version=4))
        labels = {
            "app.kubernetes.io/name": f"trainer-{number}",
            "user": f"u{number % 150:03}",
            "team": team,
            "gpuledger.io/kind": "pod",
            "gpuledger.io/namespace": team,
        }
        name = f"{team}/trainer-{number}-{self.random.getrandbits(40):010x}"
        ask = {"name": name, "queue": queue, "labels": labels, "resources": {"cpu_milli": 4000}, "gpus": {}}
        return {"type": "allocate", "id": id, "ask": ask}

    def filling(self, nodes: int) -> Iterator[dict]:
        for _ in range(int(nodes * GPUS_PER_NODE * FULL)):
            yield (allocate := self.allocate())
            yield {"type": "bind", "id": allocate["id"], "attempt": 1}
            self.held.append(allocate["id"])

    def life(self) -> Iterator[dict]:
        """Three commands, to be sent in order. An allocation joins the held once its bind has been taken."""
        yield (allocate := self.allocate())
        if self.random.random() < 0.1:
            yield {"type": "rollback", "id": allocate["id"], "attempt": 1}
            yield {"type": "release", "id": allocate["id"]}
            return
        yield {"type": "bind", "id": allocate["id"], "attempt": 1}
        place = self.random.randrange(len(self.held))
        ended, self.held[place] = self.held[place], allocate["id"]
        yield {"type": "release", "id": ended}

    def batch(self, size: int) -> list[dict]:
        return [command for _ in range(-(-size // 3)) for command in self.life()]

    @contextmanager
    def split(self, senders: int) -> Iterator[list["Pods"]]:
        """Each sender gets its own part of the held, so that none releases what another has yet to bind."""
        parts = [Pods(self.random.random(), self.held[number::senders]) for number in range(senders)]
        yield parts
        self.held = [id for part in parts for id in part.held]
