"""The same commands for every side, in JSON that any revision takes. None has a term, a priority or a reservation."""

import random
import uuid

GPUS_A_NODE, FULL, GANG = 8, 0.8, 4
QUEUES = ["root.ml.vision", "root.ml.nlp", "root.batch"]
RESERVATIONS = 20

Commands = list[dict]


class Work:
    def __init__(self, nodes: int) -> None:
        self.nodes, self._random, self._held = nodes, random.Random(0), []

    def _id(self) -> str:
        return str(uuid.UUID(int=self._random.getrandbits(128)))

    def _ask(self) -> dict:
        return {"queue": self._random.choice(QUEUES), "resources": {"cpu_milli": 4000}, "gpus": {}}

    def opening(self, crowded: bool) -> Commands:
        """A cluster that is 80% full, with some workloads evicted for asks that still wait. Half of those have gone.

        If it is `crowded`, a scheduler's term made the grants, and what they free is reserved.
        """
        gpus, term = self.nodes * GPUS_A_NODE, {"scheduler": "other", "term": 1} if crowded else {}
        commands: Commands = [{"type": "lead", "name": "other", "holder": "one", "after": 0}] if crowded else []
        commands.append({"type": "declare_queue", "path": "root.ml", "max": {"gpu_milli": 1000 * gpus}})
        commands += [{"type": "declare_queue", "path": path} for path in QUEUES]
        for node in (f"n{number}" for number in range(self.nodes)):
            devices = [{"id": f"{node}-g{gpu}", "model": "H100", "memory_mib": 81559} for gpu in range(GPUS_A_NODE)]
            commands.append(
                {"type": "declare_node", "id": node, "resources": {"cpu_milli": 128000}, "devices": devices}
            )
        self._held = [self._id() for _ in range(int(gpus * FULL))]
        for id in self._held:
            commands.append({"type": "allocate", "id": id, "ask": self._ask(), **term})
            commands.append({"type": "bind", "id": id, "attempt": 1, **term})
        for number, id in enumerate(self._ending(RESERVATIONS)):
            eviction = {"type": "evict", "id": id, "attempt": 1, "reason": "preempted", "by": f"waiting-{number}"}
            commands.append({"type": "ask", "id": eviction["by"], "ask": self._ask()})
            commands.append(eviction | term | ({"reserve_seconds": 3600} if crowded else {}))
            commands += [{"type": "release", "id": id}] * (number % 2)
        return commands

    def _ending(self, count: int) -> list[str]:
        self._random.shuffle(self._held)
        return [self._held.pop() for _ in range(count)]

    def round(self, jobs: int) -> dict[str, Commands]:
        """By kind, in the order in which to send them. It leaves the cluster as full as it was."""
        ids, ending = [self._id() for _ in range(jobs)], self._ending(jobs)
        self._held += ids
        gangs = {self._id(): [self._id() for _ in range(GANG)] for _ in range(max(1, jobs // 10))}
        return {
            "ask": [{"type": "ask", "id": id, "ask": self._ask()} for id in ids],
            "allocate": [{"type": "allocate", "id": id, "ttl_seconds": 600} for id in ids],
            "prebind": [{"type": "prebind", "id": id, "attempt": 1} for id in ids],
            "bind": [{"type": "bind", "id": id, "attempt": 1} for id in ids],
            "release": [{"type": "release", "id": id} for id in ending],
            "a gang's life": [command for id, members in gangs.items() for command in self._gang(id, members)],
        }

    def _gang(self, id: str, members: list[str]) -> Commands:
        ask = self._ask() | {"application": id}
        return [
            {"type": "declare_application", "id": id, "queue": ask["queue"], "min_members": GANG},
            {"type": "allocate_gang", "id": id, "members": [{"id": member, "ask": ask} for member in members]},
            *({"type": "release", "id": member} for member in members),
            {"type": "end_application", "id": id, "outcome": "completed"},
        ]


def request(command: dict) -> tuple[str, str, dict]:
    """The method, path and body of a round's command when it is sent alone."""
    method, path = {
        "ask": ("PUT", "/allocations/{id}"),
        "declare_application": ("PUT", "/applications/{id}"),
        "allocate_gang": ("POST", "/applications/{id}/allocate"),
        "end_application": ("POST", "/applications/{id}/end"),
    }.get(command["type"], ("POST", "/allocations/{id}/{type}"))
    return method, path.format_map(command), {key: one for key, one in command.items() if key not in ("type", "id")}
