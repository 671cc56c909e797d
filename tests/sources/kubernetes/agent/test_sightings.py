"""The kubelet and the API server each may be the first to know that a name has passed to a new pod."""

import asyncio

from gpuledger.sources.kubernetes.agent.pod_resources import Reading
from gpuledger.sources.kubernetes.agent.sightings import Sightings
from gpuledger.sources.kubernetes.facts import Workload

GPU = "nvidia.com/gpu"


class Name:
    """`on_record` are the pods that the ledger has under it, and `exists` is the one that the API server has now."""

    def __init__(self, *on_record):
        self.on_record, self.exists = set(on_record), None

        async def is_first(pod):
            return self.on_record <= {pod.id}

        async def is_last(pod):
            return pod.id == self.exists

        self.sightings = Sightings(is_first, is_last)

    def look(self, cached, card, exists=None, acknowledged=False):
        self.exists = exists or cached
        pod = Workload(id=cached, kind="pod", namespace="ml", name="x", version="1", counts={GPU: 1})
        reading = Reading({}, {"ml/x": {GPU: frozenset([card])}} if card else {})
        asyncio.run(self.sightings.take(reading, [pod] if cached else [], [cached] if acknowledged else []))
        return {id: min(ids[GPU]) for id, ids in self.sightings.seen.items()}


def test_a_new_pod_does_not_inherit_what_the_kubelet_still_says_of_the_old():
    name = Name()
    assert name.look("old", "GPU-a") == {"old": "GPU-a"}
    assert name.look("new", "GPU-a") == {"old": "GPU-a"}
    assert name.look("new", "GPU-b") == {"old": "GPU-a", "new": "GPU-b"}


def test_an_old_pod_does_not_get_what_the_kubelet_already_says_of_the_new():
    name = Name()
    name.look("old", "GPU-a")
    assert name.look("old", "GPU-b", exists="new") == {"old": "GPU-a"}
    assert name.look("new", "GPU-b") == {"old": "GPU-a", "new": "GPU-b"}


def test_a_new_pod_has_the_same_card_once_the_kubelet_has_taken_it_up():
    name = Name()
    name.look("old", "GPU-a")
    assert name.look("new", "GPU-a", acknowledged=True) == {"old": "GPU-a", "new": "GPU-a"}


def test_an_entry_that_went_and_came_back_is_the_new_pods():
    name = Name("old")
    name.look("old", "GPU-a")
    name.look(None, None)
    assert name.look("new", "GPU-a")["new"] == "GPU-a"


def test_an_agent_that_starts_doubts_a_name_that_the_ledger_has_for_another_pod():
    name = Name("old")
    assert name.look("new", "GPU-a") == {}
    assert name.look("new", "GPU-a", acknowledged=True) == {"new": "GPU-a"}


def test_so_does_one_whose_kubelet_was_away():
    name = Name("old")
    name.look("old", None)
    name.sightings.miss()
    assert name.look("new", "GPU-a") == {}
