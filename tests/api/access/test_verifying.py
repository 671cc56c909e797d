"""Which tokens of an issuer are believed, as its keys come and go."""

import asyncio
import base64
import hmac
import json
import time
from contextlib import asynccontextmanager

import pytest
from joserfc import jwk

import migrations
from api.access.oidc import issuer as fetching
from api.access.oidc.identities import Identities
from api.access.oidc.protocol import Discovery, IssuerError
from api.access.oidc.rules import Identity
from gpuledger.cli.oidc_options import OidcOptions
from gpuledger.errors import BadInput
from ledger.core.model.refusals import Unauthenticated
from ledger.log.database import Database
from tests.support.databases import fresh_database
from tests.support.issuers import AUDIENCE, Issuer, new_key


@pytest.fixture(scope="module")
def migrated(postgres):
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        yield url


@pytest.fixture
def issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture
def trusting(migrated):
    """What a replica that starts now has."""

    @asynccontextmanager
    async def trusting(*issuers, audiences=(AUDIENCE,), **options):
        settings = OidcOptions([one.url for one in issuers], list(audiences), **options).settings()
        async with Database(migrated) as database, Identities(settings, database) as identities:
            yield identities

    return trusting


async def verdict(identities, token):
    try:
        return (await identities.of(token.encode())).name
    except Unauthenticated as refusal:
        return refusal.detail


def unsigned(header, claims, signature=""):
    parts = (base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") for part in (header, claims))
    return ".".join([*parts, signature])


@pytest.mark.filterwarnings("ignore:Key size should be")
def test_a_token_is_refused_for_each_thing_that_can_be_wrong_with_it(issuer, trusting):
    key, stranger, now = issuer.keys[0], new_key(), time.time()
    weak, shared = jwk.RSAKey.generate_key(1024, {"kid": "weak"}), jwk.OctKey.generate_key(256, {"kid": "shared"})
    signed = unsigned({"alg": "HS256", "kid": key.kid}, issuer.claims())
    with_public_key = base64.urlsafe_b64encode(hmac.digest(key.as_pem(private=False), signed[:-1].encode(), "sha256"))
    issuer.keys += [weak, shared]
    signature = issuer.token().rpartition(".")[2]
    wrong = [
        ("audience is not", issuer.token(aud="other")),
        ("audience is not", issuer.token(aud=["other", f"{AUDIENCE}-2"])),
        ("audience is not", issuer.token(aud=None)),
        ("does not trust", issuer.token(iss=f"{issuer.url}/")),
        ("does not trust", issuer.token(iss=[issuer.url])),
        ("algorithm", unsigned({"alg": "none"}, issuer.claims())),
        ("algorithm", signed + with_public_key.decode().rstrip("=")),
        ("algorithm", issuer.token(key=shared, alg="HS256")),
        ("expired", issuer.token(exp=now - 1)),
        ("exp", issuer.token(exp=None)),
        ("exp", issuer.token(exp="9999999999")),
        ("not yet valid", issuer.token(nbf=now + 600)),
        ("in the future", issuer.token(iat=now + 600)),
        ("sub", issuer.token(sub="")),
        ("sub", issuer.token(sub=7)),
        ("longer than 1024", issuer.token(sub="x" * 1024)),
        ("longer than 32 KiB", issuer.token(padding="x" * 33_000)),
        ("sign-out", issuer.token(events={"http://schemas.openid.net/event/backchannel-logout": {}})),
        ("known key", issuer.token(key=stranger)),
        ("known key", issuer.token(key=stranger, header={"kid": key.kid, "jwk": stranger.as_dict(private=False)})),
        ("known key", issuer.token(key=weak, alg="RS256")),
        ("known key", unsigned({"alg": "ES256", "kid": key.kid}, issuer.claims("mallory"), signature)),
        ("known key", unsigned({"alg": "RS256", "kid": key.kid}, issuer.claims(), signature)),
        ("can be read", unsigned({"alg": "ES256", "crit": ["new"], "new": 1}, issuer.claims(), signature)),
        ("can be read", unsigned({"alg": ["ES256"]}, issuer.claims())),
        ("can be read", unsigned(["alg"], issuer.claims())),
        ("can be read", unsigned("alg", issuer.claims())),
        ("can be read", unsigned({"alg": "ES256"}, [])),
        ("can be read", "e.é.!"),
    ]

    async def check():
        async with trusting(issuer) as identities:
            assert await verdict(identities, issuer.token()) == f"{issuer.url}#alice"
            for words, token in wrong:
                found = await verdict(identities, token)
                assert found.startswith("The token") and words in found

    asyncio.run(check())


@pytest.mark.filterwarnings("ignore:EdDSA is deprecated")
def test_the_usual_keys_a_clock_that_is_ahead_and_any_subject_are_taken(issuer, trusting):
    rsa, edwards = jwk.RSAKey.generate_key(2048, {"kid": "r"}), jwk.OKPKey.generate_key("Ed25519", {"kid": "e"})
    issuer.keys += [rsa, edwards]
    good = [
        issuer.token(key=rsa, alg="RS256", header={"x5c": ["A" * 2000], "nonce": "of its own"}),
        issuer.token(key=rsa, alg="PS512"),
        issuer.token(key=edwards, alg="EdDSA"),
        issuer.token(aud=["other", AUDIENCE], nbf=time.time() + 30, iat=time.time() + 30),
        issuer.token(aud="the-client"),
    ]

    async def check():
        async with trusting(issuer, oidc_client_id="the-client") as identities:
            assert {await verdict(identities, token) for token in good} == {f"{issuer.url}#alice"}
            assert await verdict(identities, issuer.token('a|b:c "é\n%#')) == f"{issuer.url}#a|b:c%20%22%C3%A9%0A%25%23"
            assert await identities.of(good[0].encode()) is await identities.of(good[0].encode())

    asyncio.run(check())


def test_each_issuer_has_its_own_keys_and_audience(issuer, trusting):
    async def check(other):
        async with trusting(issuer, other, audiences=(AUDIENCE, "pods")) as identities:
            assert await verdict(identities, other.token(aud="pods")) == f"{other.url}#alice"
            assert "audience" in await verdict(identities, other.token())
            assert "known key" in await verdict(identities, issuer.token(key=other.keys[0]))

    with Issuer() as other:
        asyncio.run(check(other))


def test_a_new_key_is_taken_at_once_and_a_withdrawn_one_ends_its_tokens(issuer, trusting, monkeypatch):
    async def check():
        async with trusting(issuer) as identities:
            old = await identities.of(issuer.token().encode())
            issuer.keys = [new_key(), *issuer.keys]
            new = await identities.of(issuer.token().encode())
            assert identities.holds(old)
        monkeypatch.setattr(fetching, "REFRESH_SECONDS", 0.05)
        async with trusting(issuer) as identities, asyncio.timeout(60):
            token = issuer.token(key=issuer.keys[1])
            old = await identities.of(token.encode())
            issuer.keys.pop()
            while identities.holds(old):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            assert "known key" in await verdict(identities, token) and identities.holds(new)

    asyncio.run(check())


def test_a_flood_of_unknown_keys_costs_the_issuer_a_few_fetches(issuer, trusting, monkeypatch):
    monkeypatch.setattr(fetching, "RETRY_SECONDS", 3600)

    async def check():
        async with trusting(issuer) as identities:
            for _ in range(20):
                await asyncio.gather(*(verdict(identities, issuer.token(key=new_key())) for _ in range(10)))
            assert await verdict(identities, issuer.token()) == f"{issuer.url}#alice"

    asyncio.run(check())

    assert 1 < [path for path, _ in issuer.seen].count("/keys") <= 1 + fetching.FETCHES_AT_ONCE


def test_known_keys_outlast_the_issuer_and_a_restart(issuer, trusting):
    async def check():
        issuer.is_down = True
        async with trusting(issuer) as identities:
            assert "cannot be fetched" in await verdict(identities, issuer.token())
            issuer.is_down = False
            assert await verdict(identities, issuer.token()) == f"{issuer.url}#alice"
            issuer.is_down = True
            assert "cannot be fetched" in await verdict(identities, issuer.token(key=new_key()))
            assert await verdict(identities, issuer.token("bob")) == f"{issuer.url}#bob"
        async with trusting(issuer) as identities:
            assert await verdict(identities, issuer.token("cy")) == f"{issuer.url}#cy"

    asyncio.run(check())


def test_an_issuer_that_calls_itself_another_is_not_believed(issuer, trusting):
    issuer.described = {"issuer": f"{issuer.url}/other"}

    async def check():
        async with trusting(issuer) as identities:
            assert "known key" in await verdict(identities, issuer.token())
            assert "spelled alike" in identities.of_people.trouble

    asyncio.run(check())


@pytest.mark.parametrize(("issuer", "url"), [("https://a.test", "http://127.0.0.1"), ("http://[::1]", "http://a.test")])
def test_plain_http_is_only_for_a_loopback_issuers_loopback_endpoints(issuer, url):
    with pytest.raises(IssuerError, match="plain HTTP"):
        Discovery(issuer, url).endpoint("jwks_uri")


@pytest.mark.parametrize("keys", ["/keys", "/openid/v1/jwks"])
def test_a_discovery_token_goes_to_its_own_issuer_alone_and_only_if_that_asks(issuer, trusting, tmp_path, keys):
    async def check(cluster, elsewhere):
        file, first, second = tmp_path / "token", cluster.token("replica"), cluster.token("replica, later")
        file.write_text(first)
        issuer.is_private = elsewhere.is_private = True
        async with trusting(issuer, cluster, oidc_discovery_token_file=[str(file)]) as identities:
            assert "cannot be fetched" in await verdict(identities, issuer.token())
            await identities.of(cluster.token().encode())
            assert {shown for _, shown in cluster.seen} == {None}
            # As an API server names its keys: by another address.
            cluster.is_private, cluster.described = True, {"jwks_uri": elsewhere.url + keys}
            for token in (first, second):
                file.write_text(token)
                cluster.keys = [new_key()]
                assert (await verdict(identities, cluster.token()) == f"{cluster.url}#alice") == (keys != "/keys")
        assert {shown for _, shown in cluster.seen} == {None, f"Bearer {first}", f"Bearer {second}"}
        assert {shown for _, shown in issuer.seen + elsewhere.seen} == {None}
        assert bool(elsewhere.seen) == (keys == "/keys")

    with Issuer() as cluster, Issuer() as elsewhere:
        asyncio.run(check(cluster, elsewhere))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"oidc_issuer": ["http://login.test"]}, "needs https"),
        ({"oidc_issuer": ["http://127.0.0.1.login.test"]}, "needs https"),
        ({"oidc_issuer": ["http://127.0.0.1@login.test"]}, "no user"),
        ({"oidc_issuer": ["https://login.test/#a"]}, "no user or query"),
        ({"oidc_issuer": ["https://login.test"] * 2}, "twice"),
        ({"oidc_audience": None}, "--oidc-issuer needs --oidc-audience"),
        ({"oidc_issuer": None}, "--oidc-audience needs --oidc-issuer"),
        ({"oidc_audience": ["a", "b"]}, "once for all"),
        ({"public_url": "https://ledger.test/path"}, "no path"),
        ({"oidc_discovery_token_file": ["opaque"]}, "ISSUER=FILE"),
    ],
)
def test_options_that_cannot_be_right_stop_a_replica_from_starting(options, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "opaque").write_text("a-secret")
    good = {"oidc_issuer": ["https://login.test"], "oidc_audience": ["a"]}
    named = OidcOptions(**good, oidc_discovery_token_file=["https://login.test=opaque"]).settings()
    assert named.issuers[0].discovery_token() == "a-secret"

    with pytest.raises(BadInput, match=words):
        OidcOptions(**good | options).settings()


@pytest.mark.parametrize(
    ("wanted", "claims", "met"),
    [
        ({"groups": "ml"}, {"groups": ["web", "ml"]}, True),
        ({"groups": "ml"}, {"groups": "ml"}, True),
        ({"groups": "ml"}, {"groups": "ml-ops"}, False),
        ({"groups": "ml"}, {"groups": ["ML", {"ml": 1}, ["ml"]]}, False),
        ({"groups": "ml"}, {"groups": {"ml": True}}, False),
        ({"groups": "None"}, {"groups": None}, False),
        ({"groups": "ml", "level": "3"}, {"groups": ["ml"], "level": 3}, True),
        ({"groups": "ml", "level": "3"}, {"groups": ["ml"]}, False),
        ({"staff": "true"}, {"staff": True}, True),
        ({"staff": "true"}, {"staff": 1}, False),
        ({"kubernetes.io.pod.name": "p"}, {"kubernetes.io": {"pod": {"name": "p"}}}, True),
        ({"https://a.test/roles": "x"}, {"https://a.test/roles": ["x"]}, True),
        ({"email": "a@b"}, {"email": "a@b", "email_verified": True}, True),
        ({"email": "a@b"}, {"email": "a@b", "email_verified": False}, False),
        ({"email": "a@b"}, {"email": "a@b"}, False),
        ({}, {"groups": "ml"}, False),
    ],
)
def test_a_rule_needs_its_issuer_and_every_one_of_its_claims(wanted, claims, met):
    identity = Identity("https://a.test#a", "https://a.test", claims, 0, "")

    assert (identity.meets("https://a.test", wanted), identity.meets("https://b.test", wanted)) == (met, False)
