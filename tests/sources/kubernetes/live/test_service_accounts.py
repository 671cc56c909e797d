"""A watcher that holds no secret of the ledger's, only a token of the real API server."""

from ledger import Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.control_plane import NAMESPACE
from tests.sources.kubernetes.live.looking import becomes
from tests.sources.kubernetes.live.programs import Program
from tests.support.tokens import ADMIN, WITH_TOKENS, bearer, make_token


def projected(plane, account):
    """As a kubelet gets one for a pod's volume."""
    path = f"/api/v1/namespaces/{NAMESPACE}/serviceaccounts/{account}/token"
    spec = {"audiences": ["gpu-ledger"], "expirationSeconds": 3600}
    return plane.http.post(path, json={"spec": spec}).raise_for_status().json()["status"]["token"]


def test_a_watcher_is_its_service_account_and_follows_its_token_file(plane, start_replica, tmp_path):
    own, file = tmp_path / "replica", tmp_path / "watcher"
    own.write_text(plane.token("evict"))
    file.write_text(projected(plane, "record-kubernetes"))
    options = f"--oidc-issuer={plane.url}", "--oidc-audience=gpu-ledger", f"--oidc-ca={plane.ca}"
    replica = start_replica(*options, f"--oidc-discovery-token-file={own}", **WITH_TOKENS)
    account = f"system:serviceaccount:{NAMESPACE}:"
    for claims in ({"sub": f"{account}record-kubernetes"}, {"kubernetes.io.serviceaccount.name": "record-agent"}):
        make_token(replica, "watcher", "scheduler", cluster="default", oidc_issuer=plane.url, oidc_claims=claims)
    watcher = Program("watch", plane.kubeconfig("record"), replica.url, "default", f"--token-file={file}")
    try:
        with Client(replica.url, token=ADMIN) as ledger:
            watcher.start().wait_ready()
            for node, name in (("n1", "record-kubernetes"), ("n2", "record-agent")):
                file.write_text(projected(plane, name))
                plane.create(make.node(node, gpus=1))

                becomes(ledger.node, node, devices=(f"{node}-gpu0",))
                assert {event.actor for event in ledger.events(node=node)} == {f"{plane.url}#{account}{name}"}
    finally:
        watcher.close()

    for token, status in ((projected(plane, "evict-kubernetes"), 403), (plane.token("record"), 401)):
        assert replica.http.get("/v1/whoami", headers=bearer(token)).status_code == status
    assert "Single sign-on" not in replica.http.get("/sign-in").text
