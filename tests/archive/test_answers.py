"""Twin clusters take the same random commands, and one is archived as it goes. They must never answer differently."""

import os
import random
from itertools import product

import pytest

from tests.support.archives import archived, hour, in_postgres, random_history, verified
from tests.support.command_generator import ALLOCATIONS, APPLICATIONS, NODES, QUEUES
from tests.support.databases import fresh_database
from tests.support.replicas import Replica

SEEDS = range(int(os.environ.get("GPULEDGER_TEST_EXAMPLES", 2)))
COMMANDS, STAGES = 600, 5
WINDOW = f"from={hour(0)}&to={hour(COMMANDS)}".replace("+00:00", "Z")
OWN_FIELDS = {"hash", "epoch", "recorded_at", "cluster"}
"""What twins do not share, since each event has the time at which it was written."""


@pytest.fixture(scope="module")
def replicas(postgres, tmp_path_factory):
    """The leader has no archive, and the standby has."""
    place = tmp_path_factory.mktemp("archive")
    with (
        fresh_database(postgres) as url,
        Replica(url, lease_seconds=600) as without,
        Replica(url, "--archive", place) as reaching,
    ):
        yield without, reaching, place


def shared(body):
    if isinstance(body, dict):
        if body.get("wasted_physical_gpu_seconds", 0) > 1e6:  # It counts a grant that is still open, up to now.
            body = body | {"wasted_physical_gpu_seconds": None}
        return {key: shared(value) for key, value in body.items() if key not in OWN_FIELDS}
    return [*map(shared, body)] if isinstance(body, list) else body


def pages(replica, cluster, question):
    """The items of every page, and the refusal that came in place of the rest, if any."""
    items, path = [], f"/v1/clusters/{cluster}/{question}"
    while True:
        body = shared((response := replica.http.get(path)).json())
        if not response.is_success:
            return items, body["code"]
        items += body.get("items", [body])
        if not body.get("next"):
            return items, None
        path = f"/v1/clusters/{cluster}/{question}&cursor={body['next']}"


def at(chance):
    return hour(chance.uniform(-5, COMMANDS)).replace("+00:00", "Z")


def of_postgres(chance, head):
    seq, device = chance.randint(0, head), f"{chance.choice(NODES)}-g{chance.randrange(4)}"
    yield from ("state", "applications?limit=2", "schedulers?limit=9", "rates", f"rates?seq={seq}")
    yield from (f"grants?{one}" for one in ("limit=40", f"seq={seq}", f"device={device}", f"at={at(chance)}"))
    yield from (f"usage?by=queue,model,device,conflicted&{WINDOW}", f"usage?by=label:team&seq={seq}")
    yield from ("conflicts?limit=5", f"conflicts?seq={seq}", "statements/2025-01", "statements/2025-01?by=label:team")
    yield from (f"reports/{one}&{WINDOW}" for one in ("capacity?by=node", "waits?by=queue", "failures?by=kind,device"))
    filters = ["state=released", "queue=root.a", "node=n1", f"device={device}", "application=j0", "name=訓練/train"]
    filters += ["label=team=x", "owes_undo=false", "prefix=w1", "state=held"]
    yield from (f"allocations?limit={chance.choice([3, 100])}&{one}" for one in ("", *filters))
    yield from (f"allocations/{id}" for id in chance.sample(ALLOCATIONS, 8))


def of_the_archive(chance, head):
    for when in (f"seq={chance.randint(0, head)}", f"seq={chance.randint(0, head)}", f"at={at(chance)}"):
        yield from (f"{one}{when}" for one in ("state?", "allocations?limit=7&", "applications?", "devices?", "line?"))
        yield f"allocations/{chance.choice(ALLOCATIONS)}?{when}"
    yield f"diff?from_seq={chance.randint(0, head)}&to_seq={chance.randint(0, head)}"
    filters = ["", "type=node,allocation.released", "node=n2", "device=n0-g1", "queue=root.a", "application=j1"]
    filters += ["actor=anonymous&type=queue", f"from={at(chance)}", f"to={at(chance)}", "allocation=w3"]
    yield from (f"events?limit=70&after={chance.choice([0, chance.randint(0, head)])}&{one}" for one in filters)
    subjects = [f"allocations/{id}" for id in chance.sample(ALLOCATIONS, 4)]
    subjects += [f"applications/{chance.choice(APPLICATIONS)}", f"nodes/{chance.choice([*NODES, 'old'])}"]
    subjects += [f"devices/n1-g{chance.randrange(4)}", f"queues/{chance.choice(QUEUES)}"]
    yield from (f"{one}/history?limit=30&order={order}" for one, order in product(subjects, ("asc", "desc")))


def send(replica, cluster, commands):
    return shared(replica.http.post(f"/v1/clusters/{cluster}/commands", json={"commands": commands}).json())


@pytest.mark.parametrize("seed", SEEDS)
def test_archiving_changes_no_receipt_and_no_answer(replicas, seed):
    without, reaching, place = replicas
    url, chance, (commands, _) = without.database_url, random.Random(seed), random_history(seed, COMMANDS, timed=True)
    whole, cut, size, refused = without.new_cluster(), without.new_cluster(), len(commands) // STAGES + 1, 0

    for start in range(0, len(commands), size):
        # Earlier commands are sent again too, which recalls what has been archived.
        batch = chance.sample(commands[:start], min(start, 60)) + commands[start : start + size]
        assert send(without, cut, batch) == send(without, whole, batch)
        archived(url, place, hour(start + size * chance.choice([0.5, 0.9, 2])), cut, chance.choice([10, 60]))
        head = without.status(whole)["seq"]
        if start // size % 2:
            continue
        for question in of_postgres(chance, head):
            assert pages(without, cut, question) == pages(without, whole, question), question
        for question in of_the_archive(chance, head):
            expected, (items, refusal) = pages(without, whole, question), pages(without, cut, question)
            assert pages(reaching, cut, question) == expected, question
            assert (items, refusal) in (expected, (expected[0][: len(items)], "archived")), question
            refused += refusal == "archived"
        assert verified(url, cluster=cut).ok

    assert refused > 20 and len(in_postgres(url, cut)) < len(in_postgres(url, whole)) / 4
    reports = verified(url, place, cut), verified(url, cluster=whole)
    assert [(one.finding, one.from_seq, one.overlaps) for one in reports] == [(None, 1, reports[1].overlaps)] * 2
