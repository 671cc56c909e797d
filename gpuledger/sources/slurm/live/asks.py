"""A pending job as asks. An ask is for one node, so a job that needs several has one for each."""

from collections.abc import Iterable
from functools import cache

from gpuledger.sources.slurm import gres, to_commands
from gpuledger.sources.slurm.cards import NodeCards
from gpuledger.sources.slurm.live.controller import Waiting
from gpuledger.sources.slurm.placing import WHOLE
from gpuledger.sources.slurm.runs import member_id, run_id
from ledger.core.model import limits
from ledger.core.model.values import SCHEDULER_LABEL, Ask, Gpus


class Asks:
    """For the jobs of a cluster with these nodes."""

    def __init__(self, nodes: Iterable[NodeCards]) -> None:
        self._nodes = list(nodes)
        self._gpus = cache(self._gpus_on_a_node)

    def of(self, job: Waiting) -> dict[str, Ask]:
        """By id. The first has the id of its run. Of several kinds of GRES, the first counts."""
        id, kind = run_id(job.job, job.submit), job.gres[0].kind
        total, types = gres.totals(job.gres)[kind], {one.type for one in job.gres if one.kind == kind}
        nodes, type = min(job.nodes, total), types.pop() if len(types) == 1 else None
        queue, labels = to_commands.queue_and_labels(job.owner)
        labels = labels | {SCHEDULER_LABEL: "slurm"}
        return {
            member_id(id, f"waiting-{place + 1}") if place else id: Ask(
                job.name or None,
                queue,
                labels=labels,
                gpus=self._gpus(gres.Gres(kind, type, total // nodes + (place < total % nodes))),
            )
            for place in range(nodes)
        }

    def _gpus_on_a_node(self, wanted: gres.Gres) -> Gpus:
        """Where nodes divide their cards differently, a part of one is taken at its smallest."""
        count, milli = wanted.amount, WHOLE
        if wanted.kind != gres.GPU:
            of_a_card = max((amount for node in self._nodes for _, amount in node.sharing(wanted)), default=count)
            count = -(-wanted.amount // of_a_card)
            milli = wanted.amount * WHOLE // (of_a_card * count)
        models = None
        if wanted.type:
            found = {card.device.model for node in self._nodes for card in node.of_type(wanted.type)}
            models = tuple(sorted(model for model in found if model))[: limits.MODELS] or (wanted.type,)
        return Gpus(min(count, limits.DEVICES_PER_NODE), milli, models=models)
