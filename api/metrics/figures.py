"""Each cluster's figures. Postgres sums them from the projections, so a scrape costs the writer next to nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from ledger.core.model.card_count import CardCount, cards_on, total_of
from ledger.core.model.limits import STUCK_SECONDS
from ledger.core.model.values import GPU_MILLI, HELD, ROOT, Device
from ledger.core.model.views import QueueView
from projections.read_models import usage
from projections.read_models.allocations import ALLOCATIONS
from projections.read_models.conflicts import CONFLICTS
from projections.read_models.devices import DEVICES
from projections.read_models.nodes import NODES
from projections.read_models.queues import QUEUES
from projections.read_models.reading import Reading

MODELS = 50
QUEUE_SERIES = 200
LABEL_LENGTH = 200
OTHER_MODELS = "(other)"
DEVICE_STATES = ("free", "shared", "whole", "conflict", "unhealthy", "unavailable")

_DEVICES = """
WITH device AS MATERIALIZED (
    SELECT id, model, free, milli, largest_milli, used_slots, healthy AND present AS healthy, parent, contenders
    FROM gpuledger.devices,
         json_to_record(view) AS shown(healthy boolean, present boolean, parent text, contenders text[])
    WHERE generation = %(generation)s
)
SELECT left(coalesce(model, ''), %(length)s),
       CASE WHEN cardinality(contenders) > 0 THEN 'conflict' WHEN NOT healthy THEN 'unhealthy'
            WHEN largest_milli >= milli THEN 'whole' WHEN used_slots > 0 THEN 'shared'
            WHEN free THEN 'free' ELSE 'unavailable' END,
       count(*)
FROM device
WHERE used_slots > 0 OR cardinality(contenders) > 0 OR NOT healthy
   OR id NOT IN (SELECT parent FROM device WHERE parent IS NOT NULL)
GROUP BY 1, 2"""

# Postgres counts the cards of most nodes. Those with MIG instances of no known card come back to be counted here.
_CARDS = """
WITH device AS MATERIALIZED (
    SELECT id, node, model, parent, part
    FROM gpuledger.devices, json_to_record(view) AS shown(present boolean, parent text, part numeric)
    WHERE generation = %(devices)s AND present
), cut AS (SELECT DISTINCT node FROM device WHERE parent IS NULL AND part < 1 AND strpos(model, 'MIG-') > 0)
SELECT coalesce(sum(coalesce(part, 1)), 0)::float8, '[]', '{}'
FROM device WHERE parent IS NULL AND node NOT IN (SELECT node FROM cut)
UNION ALL
SELECT 0, json_agg(json_build_object('id', id, 'model', model, 'parent', parent, 'part', part))::text,
       coalesce((SELECT view ->> 'labels' FROM gpuledger.nodes WHERE generation = %(nodes)s AND nodes.id = node), '{}')
FROM device JOIN cut USING (node) GROUP BY node"""

_ALLOCATIONS = """
SELECT state, count(*), coalesce(sum(json_array_length(view -> 'undo')) FILTER (WHERE owes_undo), 0),
       count(*) FILTER (WHERE age > %(stuck)s), coalesce(max(age), 0)
FROM (
    SELECT state, view, owes_undo,
           CASE WHEN state IN ('allocated', 'binding')
                THEN extract(epoch FROM now() - (view ->> 'granted_at')::timestamptz)::float8 END AS age
    FROM gpuledger.allocations WHERE generation = %(generation)s AND live
) live GROUP BY state"""

_CONFLICTS = "SELECT count(*) FILTER (WHERE closed_at IS NULL), count(*) FROM gpuledger.conflicts WHERE generation = %s"

_QUEUES = """
SELECT view FROM gpuledger.queues WHERE generation = %s AND length(path) <= %s
ORDER BY length(path) - length(replace(path, '.', '')), path LIMIT %s"""


@dataclass(frozen=True)
class Sample:
    """`name` lacks the prefix, and `labels` the cluster."""

    name: str
    value: float
    labels: tuple[str, ...] = ()


async def of_head(look: Reading) -> list[Sample]:
    head = look.head
    terms = await look.connection.value("SELECT count(*) FROM gpuledger.terms WHERE cluster = %s", [head.id])
    return [
        Sample("events_total", head.seq),
        Sample("epoch", head.epoch),
        Sample("paused", head.pause_reason is not None),
        Sample("leader_changes_total", max(terms - 1, 0)),
    ]


async def of_devices(look: Reading) -> list[Sample]:
    rows = await look.connection.rows(_DEVICES, {"generation": look.generation(DEVICES), "length": LABEL_LENGTH})
    sizes: Counter[str] = Counter()
    for model, _, count in sorted(rows):
        sizes[model] += count
    named = {model for model, _ in sizes.most_common(MODELS)}
    counts: Counter[tuple[str, str]] = Counter()
    for model, state, count in rows:
        counts[model if model in named else OTHER_MODELS, state] += count
    models = sorted({model for model, _ in counts})
    return [Sample("gpus", counts[model, state], (model, state)) for model in models for state in DEVICE_STATES]


async def of_allocations(look: Reading) -> list[Sample]:
    rows = await look.connection.rows(
        _ALLOCATIONS, {"generation": look.generation(ALLOCATIONS), "stuck": STUCK_SECONDS}
    )
    counts = {row[0]: row[1] for row in rows}
    return [
        *(Sample("allocations", counts.get(state, 0), (state,)) for state in ("pending", *sorted(HELD))),
        Sample("undos_owed", sum(row[2] for row in rows)),
        Sample("grants_stuck_unbound", sum(row[3] for row in rows)),
        Sample("oldest_unbound_grant_seconds", max([0, *(row[4] for row in rows)])),
    ]


async def of_conflicts(look: Reading) -> list[Sample]:
    ((unresolved, ever),) = await look.connection.rows(_CONFLICTS, [look.generation(CONFLICTS)])
    return [Sample("conflicts_open", unresolved), Sample("conflicts_total", ever)]


async def of_queues(look: Reading) -> list[Sample]:
    rows = await look.connection.rows(_QUEUES, [look.generation(QUEUES), LABEL_LENGTH, QUEUE_SERIES])
    return [sample for (view,) in rows for sample in _of_queue(msgspec.json.decode(view, type=QueueView))]


async def of_usage(look: Reading) -> list[Sample]:
    totals = await usage.physical_totals(look, QUEUE_SERIES, LABEL_LENGTH)
    return [Sample("physical_gpu_seconds", seconds, (queue,)) for queue, seconds in totals]


async def of_cards(look: Reading) -> list[Sample]:
    rows = await look.connection.rows(_CARDS, {"devices": look.generation(DEVICES), "nodes": look.generation(NODES)})
    counts = [CardCount(summed) for summed, _, _ in rows] + [
        cards_on(msgspec.json.decode(devices, type=list[Device]), msgspec.json.decode(labels))
        for _, devices, labels in rows
    ]
    return [Sample("cards", total_of(counts).cards)]


def _of_queue(queue: QueueView) -> Iterator[Sample]:
    if queue.path == ROOT:
        yield Sample("grants_total", queue.totals.allocated)
        yield Sample("binds_total", queue.totals.bound)
        yield Sample("rollbacks_total", queue.totals.rolled_back)
        yield Sample("releases_total", queue.totals.released)
    yield Sample("queue_used_gpus", queue.used.get(GPU_MILLI, 0) / 1000, (queue.path,))
    yield Sample("queue_pending_gpus", queue.pending.get(GPU_MILLI, 0) / 1000, (queue.path,))
    for name, limits in (("queue_max_gpus", queue.max), ("queue_guaranteed_gpus", queue.guaranteed)):
        if GPU_MILLI in limits:
            yield Sample(name, limits[GPU_MILLI] / 1000, (queue.path,))


FIGURES = (of_head, of_conflicts, of_queues, of_allocations, of_devices, of_cards, of_usage)
