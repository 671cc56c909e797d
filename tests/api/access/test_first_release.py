"""A replica of the first release, on a database that has rules and sessions of people."""

import ssl

from ledger import Client
from tests.support.certificates import Authority
from tests.support.issuers import Issuer, trusting
from tests.support.releases import FORMAT_1, Release
from tests.support.servers import query
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, bearer, stranger
from tests.support.waiting import eventually


def test_it_grants_nothing_from_a_rule_can_revoke_one_and_reads_a_persons_events(database_url, start_replica, tmp_path):
    authority, release = Authority(tmp_path), Release.checked_out(FORMAT_1, tmp_path)
    tls = "--tls-cert", authority.issue("replica"), "--client-ca", authority.file
    old = as_admin(release.replica(database_url, *tls, auth=True))
    old.url = old.http.base_url = old.url.replace("http:", "https:")
    with Issuer() as issuer, old:
        new = start_replica(*trusting(issuer), **WITH_TOKENS)
        rule = issuer.group(new, "admin")
        token = issuer.member(rule)
        (session,) = new.http.post("/sign-in", data={"token": token}).cookies.values()
        assert new.http.get("/v1/whoami").json()["role"] == "admin"
        stored = query(database_url, "SELECT hash FROM gpuledger.tokens WHERE id = %s", rule["id"])
        named_alike = ssl.create_default_context(cafile=authority.file)
        named_alike.load_cert_chain(authority.issue(rule["name"]))

        with stranger(old, verify=named_alike) as http:
            tries = [{}, {"Cookie": f"gpuledger_{old.port}={session}"}]
            tries += map(bearer, (token, session, rule["id"], stored.decode()))
            assert {http.get("/v1/whoami", headers=headers).status_code for headers in tries} == {401}

        assert old.http.post("/sign-in", data={"token": ADMIN}).status_code == 303
        other = issuer.member(issuer.group(new, "admin"), sub="bob")
        old.http.delete(f"/v1/tokens/{rule['id']}").raise_for_status()
        eventually(lambda: new.http.get("/v1/whoami", headers=bearer(token)).status_code == 403)

        old.stop()
        with Client(new.url, token=other) as client:
            client.declare_node("n1")
        assert f"{issuer.url}#bob" in release.run("events", "--url", new.url, "--token", ADMIN).stdout
