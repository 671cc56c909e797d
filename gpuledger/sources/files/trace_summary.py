"""What an import of a trace comes to."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from gpuledger.sources.files.pods import Pod
from gpuledger.sources.files.trace import Trace
from gpuledger.sources.import_summary import ImportSummary
from ledger.core.model.cards import count_cards


def summarize(
    trace: Trace, unplaced: Collection[str], *, finished: bool = False, refused: Collection[str] = ()
) -> ImportSummary:
    """With `finished`, only what ran and ended counts. Otherwise a job with no end counts until now."""
    described, until = trace.described, trace.end or datetime.now(UTC)
    gpus = count_cards(device for node in described for device in node.devices)
    read = {"jobs": len(trace.pods) + trace.timeless, **({"nodes": len(described), "GPUs": gpus} if described else {})}
    skipped = Counter({"jobs that never ran and have no creation_time": trace.timeless})
    guessed = Counter({"nodes, inferred from the jobs": len(trace.nodes) - len(described)}) + trace.guessed
    milli_microseconds = 0
    for pod in trace.pods:
        if why := _left_out(pod, trace, finished, unplaced, refused):
            skipped[why] += 1
        elif pod.scheduled:
            ran = ((pod.deleted or until) - pod.scheduled) // timedelta(microseconds=1)
            milli_microseconds += ran * pod.ask.gpus.count * pod.ask.gpus.milli if pod.ask.gpus else 0
            guessed["jobs placed within their named nodes"] += pod.names_nodes and pod.ask.gpus is not None
            guessed["jobs placed on nodes that are not named"] += not pod.names_nodes
            guessed["jobs split evenly among nodes"] += pod.is_application
            guessed["jobs ended by --end" if trace.end else "jobs with no end, still running"] += not pod.deleted
    return ImportSummary(read, Counter(), skipped, guessed, milli_microseconds / 10**9)


def _left_out(
    pod: Pod, trace: Trace, finished: bool, unplaced: Collection[str], refused: Collection[str]
) -> str | None:
    if finished and not pod.scheduled:
        return "jobs that never ran"
    if finished and not (pod.deleted or trace.end):
        return "jobs with no end"
    if pod.id in unplaced:
        return "jobs that did not fit"
    if refused and any(member.id in refused for member in pod.allocations):
        return "jobs that were refused"
    return None
