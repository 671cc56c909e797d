"""A real kubelet picks the cards, and real containers write down which they got."""

from datetime import datetime

import pytest

from tests.sources.kubernetes.live.control_plane import ControlPlane, path_of
from tests.sources.kubernetes.live.looking import uid
from tests.support.kubelet import NODE, Kubelet
from tests.support.waiting import eventually

GPUS = [f"GPU-{digit * 8}-0000-4000-8000-{digit * 12}" for digit in "12345678"]
PATIENCE = 180


@pytest.fixture
def plane():
    """One of its own, with the gate off by which a pod's status would name its devices."""
    with ControlPlane(gates=()) as plane:
        plane.start_default_scheduler()
        yield plane


@pytest.fixture
def kubelet(plane):
    with Kubelet(plane, GPUS) as kubelet:
        yield kubelet


class Pods:
    """`given` has, by UID, what each container found in its environment, and `scheduled` when its pod got the node."""

    def __init__(self, plane, kubelet, ledger):
        self.plane, self.kubelet, self.ledger = plane, kubelet, ledger
        self.given, self.scheduled = {}, {}

    def start(self, **gpus):
        pods = [self.plane.create(self.kubelet.pod(name, count)) for name, count in gpus.items()]
        for pod in pods:
            self.given[uid(pod)] = eventually(lambda pod=pod: self.kubelet.given(pod), PATIENCE, 0.2)
            conditions = {one["type"]: one for one in self.plane.read(pod)["status"]["conditions"]}
            self.scheduled[uid(pod)] = datetime.fromisoformat(conditions["PodScheduled"]["lastTransitionTime"])
        return pods

    def held(self):
        return {one.id: one for one in self.ledger.allocations(state="held")}

    def wait_guessed(self, pods):
        eventually(lambda: all((one := self.held().get(uid(pod))) and one.assumed for pod in pods), PATIENCE)

    def wait_known(self, pods):
        def known():
            held = {id: (sorted(one.devices), one.assumed) for id, one in self.held().items()}
            assert held == {uid(pod): (self.given[uid(pod)], False) for pod in pods}
            return True

        eventually(known, PATIENCE, interval=0.2)

    def finish(self, *pods):
        for pod in pods:
            self.kubelet.finish(pod)
        eventually(lambda: all(self.plane.read(pod)["status"]["phase"] == "Succeeded" for pod in pods), PATIENCE, 0.2)

    def delete(self, *pods, grace=30):
        for pod in pods:
            self.plane.delete(pod, grace)
        paths = [f"{path_of(pod)}/{pod['metadata']['name']}" for pod in pods]
        eventually(lambda: all(self.plane.http.get(path).status_code == 404 for path in paths), PATIENCE, 0.2)


@pytest.mark.timeout(1200)
def test_the_ledger_names_the_cards_that_twenty_containers_were_given(plane, kubelet, start, ledger, compare):
    pods = Pods(plane, kubelet, ledger)

    # The watcher comes first, and guesses.
    watcher = start()
    a, b, c, d = pods.start(a=1, b=2, c=1, d=1)
    pods.wait_guessed([a, b, c, d])
    agent = start("agent", f"--node={NODE}", f"--socket={kubelet.socket}", release="record-agent")
    pods.wait_known([a, b, c, d])

    # Pods come and go while the agent is dead.
    agent.kill()
    pods.finish(a)
    pods.delete(b)
    e, f, g, h = pods.start(e=1, f=1, g=3, h=1)
    pods.wait_guessed([e, f, g, h])
    agent.start()
    pods.wait_known([c, d, e, f, g, h])

    # And while the watcher is. The node is full, so the newcomers get the cards of those that left.
    watcher.kill()
    pods.finish(c, e)
    pods.delete(g)
    i, j, k, m = pods.start(i=2, j=1, k=1, m=1)
    pods.wait_known([d, f, h, i, j, k, m])
    watcher.start().wait_ready()

    # The kubelet restarts under its running pods.
    pods.finish(d, i)
    pods.delete(f)
    kubelet.kill()
    eventually(lambda: not agent.is_ready(), PATIENCE)
    kubelet.start()
    n, o, p, q = pods.start(n=1, o=1, p=1, q=1)
    pods.wait_known([h, j, k, m, n, o, p, q])

    # Four names come back with new UIDs, and ask for other numbers of cards. One is deleted by force.
    pods.finish(h, j)
    pods.delete(h, j, k, m, n)
    pods.delete(o, grace=0)
    pods.wait_known([p, q])
    again = pods.start(o=2, h=1, j=2, k=1)
    pods.wait_known([p, q, *again])
    pods.finish(p, q, *again)
    pods.wait_known([])

    assert len(pods.given) == 20
    grants = list(ledger.grants())
    assert all(grant.granted_at == grant.ended_at for grant in grants if grant.assumed)
    known = [grant for grant in grants if not grant.assumed]
    assert sorted((grant.allocation, sorted(grant.devices)) for grant in known) == sorted(pods.given.items())
    # Kubernetes gives whole seconds, so a start just after a deletion is moved behind it.
    assert all(0 <= (grant.granted_at - pods.scheduled[grant.allocation]).total_seconds() <= 2 for grant in known)
    assert {row.key["device"] for row in ledger.usage("device") if row.gpu_seconds} == set(GPUS)
    assert sorted(device.id for device in ledger.devices()) == GPUS
    assert list(ledger.conflicts()) == []
    eventually(lambda: compare() == [], PATIENCE)
