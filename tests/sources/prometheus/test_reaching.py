"""Reaching a Prometheus: its limits, its locks, and what is said when it fails."""

import json
import ssl

import httpx
import pytest

from gpuledger.sources.prometheus import queries
from ledger import NotFound
from tests.sources.prometheus import servers
from tests.sources.prometheus.stories import STORIES, TRAIN, lines
from tests.support.certificates import Authority
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.replicas import free_port

PASSWORD, ITS_BCRYPT = "p@ss:w/rd", "$2b$04$abcdefghijklmnopqrstuuN97fd6EA/p32TVpg5ldcQZGGJqxtc.e"
TOKEN = "t0ken-of-prometheus"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """The URL and the authority of one that wants TLS and a password, and loads at most 12 samples for a query."""
    folder = tmp_path_factory.mktemp("strict")
    authority = Authority(folder)
    pem = str(authority.issue("prometheus"))
    web = {"tls_server_config": {"cert_file": pem, "key_file": pem}, "basic_auth_users": {"reader": ITS_BCRYPT}}
    crowd = [(metric, labels | {"copy": str(n)}, times) for metric, labels, times in STORIES["one"] for n in range(13)]
    servers.backfill(folder, lines({"busy": STORIES["busy"], "one": STORIES["one"], "crowd": crowd}))
    access = {"verify": ssl.create_default_context(cafile=authority.file), "auth": ("reader", PASSWORD)}
    with servers.prometheus(folder, "--query.max-samples=12", web=web, **access) as url:
        yield url, authority.file


@pytest.fixture
def load_strict(load, strict, tmp_path):
    def load_strict(story, *options, password=PASSWORD, exits=0):
        (tmp_path / "password").write_text(password + "\n")
        files = ("--prometheus-ca-cert", strict[1], "--prometheus-password-file", tmp_path / "password")
        return load(story, *files, *options, url=strict[0].replace("//", "//reader@"), exits=exits)

    return load_strict


@pytest.fixture
def relay(prometheus):
    """The real one's answer to a path."""
    with httpx.Client(base_url=prometheus, trust_env=False, timeout=60) as http:
        yield lambda path: (200, {}, http.get(path).content)


def test_pages_shrink_to_the_servers_limit_and_give_the_same_runs(load, load_strict):
    paged, at_once = (json.loads(one("busy", "--dry-run", "--json").stdout) for one in (load_strict, load))
    assert paged == at_once
    assert paged["read"] == {"samples": 232, "cards": 2, "runs": 5}


def test_pages_shrink_to_what_fits_in_memory(load, runs, monkeypatch):
    monkeypatch.setattr(queries, "ANSWER_BYTES", 800)
    load("one")
    assert runs() == [TRAIN]


def test_a_limit_that_no_page_fits_is_an_error(load_strict, runs):
    assert "too many samples" in load_strict("crowd", exits=3).stderr
    assert runs() == []


def test_a_password_may_stand_in_the_url(load, strict, runs):
    load("one", "--prometheus-ca-cert", strict[1], url=strict[0].replace("//", "//reader:p%40ss%3Aw%2Frd@"))
    assert runs() == [TRAIN]


def test_a_wrong_password_or_authority_is_named_and_no_secret_is(load, load_strict, strict):
    assert "answers 401. It refuses these credentials" in load_strict("one", password="wr0ng", exits=2).stderr

    said = load("one", url=strict[0].replace("//", "//reader:s3cret@"), exits=2).output
    assert f"Prometheus at {strict[0]} is not trusted" in said
    assert "s3cret" not in said


def test_prometheus_gets_its_own_token_under_its_prefix_and_never_the_ledgers(load, relay, tmp_path):
    (tmp_path / "token").write_text(TOKEN + "\n")
    sent = []

    def answer(path, headers):
        sent.append(headers["Authorization"])
        return relay(path.removeprefix("/tenant"))

    with servers.serving(answer) as url:
        options = ("--dry-run", "--token", "gpl_ledger")
        load("one", *options, url=f"{url}/tenant/")
        assert set(sent) == {None}
        sent.clear()
        load("one", *options, "--prometheus-token-file", tmp_path / "token", url=f"{url}/tenant/")
        assert set(sent) == {f"Bearer {TOKEN}"}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((302, {"Location": f"/login?state={TOKEN}"}, b""), "/login. None is followed"),
        ((403, {}, json.dumps({"error": f"{TOKEN} has expired"}).encode()), "403: *** has expired"),
        ((404, {}, b"404 page not found"), "Give its URL up to /api/v1/query"),
        ((200, {}, b"<html>Sign in</html>"), "is not the API of a Prometheus"),
    ],
)
def test_an_answer_that_is_no_result_is_explained_without_the_token(load, tmp_path, answer, words):
    (tmp_path / "token").write_text(TOKEN)
    asked = []
    with servers.serving(lambda path, _: asked.append(path) or answer) as url:
        said = load("one", "--prometheus-token-file", tmp_path / "token", url=url, exits=2).output

    assert words in said
    assert TOKEN not in said
    assert len(asked) == 1


PARTIAL = {"status": "success", "data": {"resultType": "matrix", "result": []}, "warnings": ["a store is down"]}


@pytest.mark.parametrize("failure", [(502, {}, b""), (200, {}, json.dumps(PARTIAL).encode())], ids=["502", "partial"])
def test_a_failure_half_way_is_tried_again_and_if_it_lasts_nothing_is_written(
    load, relay, runs, server, monkeypatch, failure
):
    monkeypatch.setattr(queries, "PAUSES", (0, 0))

    def failing(times):
        answers = iter([None, None, None, *[failure] * times])
        return servers.serving(lambda path, _: next(answers, None) or relay(path))

    absent = InProcessCommandLine(server.url, "absent-after-a-failed-import")
    with failing(3) as url:
        load("one", url=url, cli=absent, exits=3)
    assert NotFound.code in absent("status", exits=1).stderr

    with failing(2) as url:
        load("one", url=url)
    assert runs() == [TRAIN]


def test_a_prometheus_that_is_not_there_exits_3(load):
    assert "does not answer" in load("one", url=f"http://127.0.0.1:{free_port()}", exits=3).stderr


@pytest.mark.parametrize(
    "url", ["127.0.0.1:9090", "http://u:s3cret@127.0.0.1:port", "http://127.0.0.1/?key=s3cret", "http://u:s3cret/@"]
)
def test_a_url_that_cannot_be_used_is_not_repeated(load, url):
    said = load("one", url=url, exits=2).output
    assert "is written like" in said
    assert "s3cret" not in said


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--select", "cluster"), "LABEL=VALUE"),
        (("--select", 'cluster!="west"'), "without quotes"),
        (("--select", "cluster=~("), "error parsing regexp"),
        (("--node-label", "nope"), "no series has that label"),
        (("--to", "2024-02"), "--from must be before --to"),
        (("--from", "1m ago", "--to", "now"), "in the past"),
        (("--prometheus-token-file", "absent"), "cannot be read"),
        (("--prometheus-password-file", "absent"), "needs a user in the URL"),
        (("--prometheus-ca-cert", "absent"), "https://"),
    ],
)
def test_a_bad_option_exits_2_and_writes_nothing(load, runs, options, words):
    assert words in load("one", *options, exits=2).stderr
    assert runs() == []
