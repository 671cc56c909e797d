"""Why a pod ended. A phase tells only how its containers exited, whoever stopped them."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.objects import Pod

BIND_FAILED = "bind_failed"
PREEMPTIONS = ("PreemptionByScheduler", "Preempting", "WorkloadEvictedDueToPreempted")
# These stop a pod without deleting it.
BY_THE_KUBELET = ("TerminationByKubelet", "Evicted", "Preempting", "Terminated")


def with_true_ending(seen: Workload, pod: Pod, before: Workload | None) -> Workload:
    """`before` is the last version of the pod. It knows what later ones lose: that it ran, and what came first."""
    if before and before.ended and seen.ended:
        times = {"ended_at": before.ended_at or seen.ended_at, "noticed_at": before.noticed_at}
        return replace(seen, ended=before.ended, ran=before.ran, **times)
    ran = bool(seen.ran or pod.status.phase == "Running" or (before and before.ran))
    seen = replace(seen, ran=ran if ran or before else None, disruption=_disruption(seen, pod, before))
    if not seen.ended:
        return seen
    noticed_at = datetime.now(UTC) if before and not seen.ended_at else None
    return replace(seen, ended=_reason(seen, pod, before), noticed_at=noticed_at)


def interruption(workload: Workload) -> str:
    """The reason for one that did not end by itself."""
    if workload.disruption is None:
        return "stopped"
    return "preempted" if workload.disruption in PREEMPTIONS else "evicted"


def _disruption(seen: Workload, pod: Pod, before: Workload | None) -> str | None:
    if before and before.terminating and before.disruption:
        return before.disruption
    if pod.status.reason in PREEMPTIONS:
        return pod.status.reason
    # Kueue deletes the pods that it manages one by one, and sets a condition of its own.
    marks = (one.reason for one in pod.status.conditions if one.type == "TerminationTarget" and one.status == "True")
    return seen.disruption or next((reason for reason in marks if reason.startswith("WorkloadEvicted")), None)


def _reason(seen: Workload, pod: Pod, before: Workload | None) -> str | None:
    if seen.rejection:
        # A kubelet that restarts admits its running pods again, and stops those that it refuses.
        return "evicted" if seen.ran else BIND_FAILED
    if _was_deleted_first(seen, pod, before) or seen.disruption in BY_THE_KUBELET:
        return interruption(seen)
    # The mark outlives an eviction that was never carried out, and a drain sets it on pods that have finished.
    return interruption(seen) if seen.disruption and seen.ended == "failed" and not seen.terminating else seen.ended


def _was_deleted_first(seen: Workload, pod: Pod, before: Workload | None) -> bool:
    deadline = pod.metadata.deletion_timestamp
    if deadline is None:
        return False
    if seen.ended_at is None or (before and before.terminating):
        return True
    return (deadline - seen.ended_at) / timedelta(seconds=1) <= pod.metadata.deletion_grace_period_seconds
