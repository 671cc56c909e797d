"""YuniKorn's queue and application keys. The first that is set wins."""

from gpuledger.sources.kubernetes.facts import Membership, as_id, queue_at
from gpuledger.sources.kubernetes.objects import Pod

QUEUE = "yunikorn.apache.org/queue"
APPLICATION = "yunikorn.apache.org/app-id"
UNIQUE = "-uniqueautogen"


def membership(pod: Pod) -> Membership:
    """The older labels have names that anyone might use, so they count only on YuniKorn's own pods."""
    meta = pod.metadata
    older = meta.labels if pod.spec.scheduler_name == "yunikorn" else {}
    queue = meta.labels.get(QUEUE) or meta.annotations.get(QUEUE) or older.get("queue")
    application = (
        meta.labels.get(APPLICATION)
        or meta.annotations.get(APPLICATION)
        or older.get("applicationId")
        or older.get("spark-app-selector")
    )
    if application == f"yunikorn-{meta.namespace}-autogen":
        application = None  # Shared by unrelated pods of a whole namespace, whatever their queues.
    elif application and application.endswith(UNIQUE):
        application = f"{application.removesuffix(UNIQUE)}-{meta.uid}"
    return Membership(queue_at(QUEUE, queue) if queue else None, as_id(application) if application else None)
