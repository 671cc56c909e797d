"""One control plane for the whole folder. Each test finds it empty, beside a fresh cluster of the ledger."""

import pytest

from ledger import Client
from tests.sources.kubernetes import manifests
from tests.sources.kubernetes.live.control_plane import ControlPlane
from tests.sources.kubernetes.live.programs import Program, diff
from tests.sources.rewriting_proxy import RewritingProxy
from tests.support.databases import fresh_database
from tests.support.replicas import Replica, free_port
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, make_token


@pytest.fixture(scope="package")
def control_plane():
    with ControlPlane() as plane:
        plane.create(manifests.definition("scheduling.koordinator.sh", "v1alpha1", "Device", "Cluster"))
        plane.create(manifests.definition("scheduling.koordinator.sh", "v1alpha1", "Reservation", "Cluster"))
        plane.create(manifests.definition("scheduling.volcano.sh", "v1beta1", "PodGroup", "Namespaced"))
        plane.create(manifests.definition("scheduling.volcano.sh", "v1beta1", "Queue", "Cluster"))
        plane.create(manifests.definition("scheduling.sigs.k8s.io", "v1alpha1", "ElasticQuota", "Namespaced"))
        plane.create(manifests.definition("kueue.x-k8s.io", "v1beta1", "ClusterQueue", "Cluster"))
        yield plane


@pytest.fixture
def plane(control_plane):
    yield control_plane
    control_plane.clear()


@pytest.fixture(scope="module")
def extender_port(control_plane):
    """Where the module's kube-scheduler looks for its extender."""
    port = free_port()
    scheduler = control_plane.start_scheduler(port, leaderElection={"leaderElect": False}, podMaxBackoffSeconds=1)
    yield port
    scheduler.kill()


@pytest.fixture(scope="package")
def server(postgres):
    """A ledger with tokens on, as any that a cluster can reach has."""
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as replica:
        yield as_admin(replica)


@pytest.fixture
def token(server, cluster):
    """The least that the watcher and the extender need."""
    return make_token(server, f"kubernetes-{cluster}", "scheduler", cluster=cluster)["token"]


@pytest.fixture
def ledger(server, cluster):
    with Client(server.url, token=ADMIN, cluster=cluster) as client:
        yield client


@pytest.fixture
def proxy(server):
    with RewritingProxy(server.url) as proxy:
        yield proxy


@pytest.fixture
def compare(plane, server, cluster):
    """Runs `gpuledger kubernetes diff` with a token that can only read."""
    reader = make_token(server, f"auditor-{cluster}", "reader", cluster=cluster)["token"]
    return lambda **options: diff(plane, server.url, cluster, reader, **options)


@pytest.fixture
def start(plane, server, cluster, token):
    """Starts `gpuledger kubernetes VERB` under a release's service account, and waits until it has caught up."""
    programs = []

    def start(verb="watch", *args, release="record", through=None, url=server.url):
        programs.append(Program(verb, plane.kubeconfig(release, through), url, cluster, *args, token=token))
        return programs[-1].start().wait_ready()

    yield start
    logs = [program.log for program in programs]
    for program in programs:
        program.close()
    print(*logs, sep="\n")
    assert not any("Traceback" in log or token in log for log in logs)
