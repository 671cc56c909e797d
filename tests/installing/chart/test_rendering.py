"""What the chart makes of its values."""

import json
import os
import re
import subprocess

import pytest

from gpuledger.cli.root import load
from gpuledger.cli.times import moment
from gpuledger.errors import BadInput
from tests.sources.kubernetes.live.control_plane import CHART, NAMESPACE, RELEASES, render
from tests.support.needs import program
from tests.support.releases import FORMAT_1, Release

SERVER = "server.enabled=true,server.postgres.secret=db"
ARCHIVING = f"{SERVER},server.archive.claim=a,server.archive.schedule=0 3 * * 0"
OWN_URL = f"http://x-server.{NAMESPACE}.svc:8470"
EVERYTHING = (
    f"{SERVER},ipv6=true,agent.enabled=true,mode=guard,guard.scheduler.enabled=false,guard.tlsSecret=guard",
    "server.postgres.ownerSecret=owner,server.postgres.caSecret=db-ca,server.tlsSecret=tls",
    "server.ingress.enabled=true,server.ingress.host=ledger.example.org,server.ingress.tlsSecret=public",
    "server.oidc.issuer=https://login.example.org,server.oidc.clientId=c,server.oidc.clientSecret=client",
    "server.oidc.scopes={openid,groups},server.oidc.caSecret=login-ca",
    "server.oidc.serviceAccountIssuer=https://kubernetes.default.svc",
    "server.archive.bucket=s3://audit/ledger,server.archive.schedule=@weekly,server.archive.clusters={a,A,Old:EU_1}",
    "server.archive.envSecret=writer,server.archive.readerEnvSecret=reader",
    "server.serviceMonitor.enabled=true,server.alerts.enabled=true",
)


def workloads(chart):
    """The pod template of each, by its name."""
    specs = {one["metadata"]["name"]: one["spec"] for one in chart if re.search("Deployment|Set|Job", one["kind"])}
    return {name: spec.get("jobTemplate", {"spec": spec})["spec"]["template"] for name, spec in specs.items()}


def containers(chart):
    specs = {name: template["spec"] for name, template in workloads(chart).items()}
    return {
        f"{name}/{container['name']}": container
        for name, spec in specs.items()
        for container in (*spec.get("initContainers", ()), *spec["containers"])
    }


def variables(container):
    """Each one's value, or the name of its Secret."""
    return {
        one["name"]: one.get("value") or one["valueFrom"].get("secretKeyRef", {}).get("name")
        for one in container.get("env", ())
    }


@pytest.fixture(scope="module")
def everything():
    return render("x", *EVERYTHING)


@pytest.fixture(scope="module")
def first_chart(tmp_path_factory):
    return Release.checked_out(FORMAT_1, tmp_path_factory.mktemp("release")).folder / "deploy" / "helm"


@pytest.mark.parametrize("release", RELEASES)
def test_the_first_releases_values_make_the_same_objects_but_for_the_version_and_new_rights(first_chart, release):
    def objects(**chart):
        rendered = [one for one in render(release, *RELEASES[release], **chart) if one["kind"] != "ClusterRole"]
        return json.loads(re.sub(r'0\.\d+\.\d+"', '"', json.dumps(rendered)))

    assert objects() == objects(chart=first_chart)


def test_a_rendering_has_no_secret_and_is_always_the_same(everything):
    assert "Secret" not in {one["kind"] for one in everything}
    assert render("x", *EVERYTHING) == everything


def test_no_selector_takes_in_another_parts_pods():
    chart = render("x", EVERYTHING[0], "server.postgres.secret=,server.postgres.trial=true", *EVERYTHING[6:])
    labels = [template["metadata"]["labels"].items() for template in workloads(chart).values()]
    selecting = [one for one in chart if "selector" in one.get("spec", ()) and one["kind"] != "PodMonitor"]
    selectors = [one["spec"]["selector"].get("matchLabels", one["spec"]["selector"]) for one in selecting]

    assert [sum(selector.items() <= pod for pod in labels) for selector in selectors] == [1] * 9


def test_every_command_takes_its_arguments_and_variables(everything):
    for name, container in containers(everything).items():
        verb, *arguments = container["args"]
        command = load(verb)
        command = command.commands[arguments.pop(0)] if hasattr(command, "commands") else command
        command.make_parser(command.context_class(command)).parse_args(arguments)
        known = {option.envvar for option in command.params} | {"GPULEDGER_PEER_NAME"}
        assert {one for one in variables(container) if one.startswith("GPULEDGER_")} <= known, name


def test_only_the_migration_and_the_archiver_get_the_owners_url_and_only_the_archiver_may_write_the_bucket(everything):
    def holders(secret):
        return sorted(one["name"] for one in containers(everything).values() if f'"{secret}"' in json.dumps(one))

    assert holders("owner") == ["archive"] * 3 + ["migration"]
    assert holders("db") == ["migration", "replica"]
    assert holders("x-admin-token") == ["migration"]
    assert (holders("writer"), holders("reader")) == (["archive"] * 3, ["replica"])


def test_the_watcher_gets_the_replicas_authority_and_not_their_key(everything):
    volumes = workloads(everything)["x-kubernetes"]["spec"]["volumes"]

    assert volumes[0]["secret"] == {"secretName": "tls", "items": [{"key": "ca.crt", "path": "ca.crt"}]}


def test_on_ipv6_everything_listens_there_and_an_address_is_in_brackets(everything):
    assert "0.0.0.0" not in json.dumps(everything)
    assert "--advertise-url=https://[$(POD_IP)]:8470" in containers(everything)["x-server/replica"]["args"]


def test_names_fit_with_the_longest_name_of_a_release():
    chart = render("r" * 53, "server.enabled=true,server.postgres.trial=true", *EVERYTHING[6:])
    longest = {"CronJob": 52, "StatefulSet": 52, "Job": 63, "Service": 63}
    names = [(one["kind"], one["metadata"]["name"]) for one in chart]

    assert [name for kind, name in names if len(name) > longest.get(kind, 253)] == []
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("setting", "url", "watcher", "agent"),
    [
        ("ledger.cluster=default", OWN_URL, "x-watcher-token-default", "x-agent-token-default"),
        ("ledger.cluster=prod", OWN_URL, "x-watcher-token-prod", "x-agent-token-prod"),
        ("ledger.tokenSecret=mine", OWN_URL, "mine", "mine"),
        ("agent.tokenSecret=mine", OWN_URL, "x-watcher-token-default", "mine"),
        ("ledger.url=https://elsewhere", "https://elsewhere", "ledger-token", "ledger-token"),
        ("server.oidc.serviceAccountIssuer=https://issuer", OWN_URL, None, None),
        ("ledger.url=https://elsewhere,ledger.serviceAccountAudience=a", "https://elsewhere", None, None),
    ],
)
def test_a_ledger_or_a_token_that_is_named_takes_the_place_of_the_releases_own(setting, url, watcher, agent):
    found = containers(render("x", SERVER, "agent.enabled=true", setting))
    given = [variables(found[name]) for name in ("x-kubernetes/gpuledger", "x-agent/agent")]
    made = {argument.partition("=")[0] for argument in found["x-secrets/secrets"]["args"] if argument.startswith("x-")}

    assert [(one["GPULEDGER_URL"], one.get("GPULEDGER_TOKEN")) for one in given] == [(url, watcher), (url, agent)]
    assert all(("GPULEDGER_TOKEN" in one) != ("GPULEDGER_TOKEN_FILE" in one) for one in given)
    assert made == {"x-admin-token", watcher, agent} - {"mine", "ledger-token", None}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("server.enabled=true", "needs Postgres"),
        ("server.postgres.trial=true", "only with server.enabled"),
        (f"{SERVER},server.postgres.trial=true", "brings its own Postgres"),
        (f"{SERVER},server.replica=2", "'replica' not allowed"),
        (f"{SERVER},server.postgres.url=postgresql://db", "'url' not allowed"),
        (f"{SERVER},server.ingress.enabled=true", "needs server.ingress.host"),
        (f"{SERVER},server.archive.schedule=@daily", "needs server.archive.bucket or"),
        (f"{SERVER},server.archive.bucket=s3://a,server.archive.claim=b", "has one place"),
        (f"{SERVER},server.archive.bucket=s3://key:secret@a", "/server/archive/bucket"),
        (f"{SERVER},server.oidc.issuer=http://login", "/server/oidc/issuer"),
        (f"{SERVER},server.oidc.clientId=c", "need server.oidc.issuer"),
        (f"{SERVER},server.oidc.caSecret=ca", "server.oidc.caSecret needs"),
        (f"{SERVER},server.oidc.issuer=https://a,server.oidc.serviceAccountIssuer=https://a", "must differ"),
        (f"{SERVER},server.publicUrl=https://example.org/ledger", "/server/publicUrl"),
        (f"{SERVER},ledger.serviceAccountAudience=a", "only with server.oidc.serviceAccountIssuer"),
        (f"{ARCHIVING},server.archive.schedule=weekly", 'server.archive.schedule is "weekly"'),
        ("ledger.cluster=Prod EU", '"Prod EU" in ledger.cluster'),
        ("image.repository=registry:5000/ledger:0.2.0", "Put its tag in image.tag"),
        ("image.digest=abc", "image.digest is"),
    ],
)
def test_values_that_cannot_work_are_refused_by_name(settings, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        render("x", settings)


@pytest.mark.parametrize("before", ["1w 2D ago", "last month", "yesterday 09:00 Europe/Berlin", "2026-03-01T09:00:00Z"])
def test_a_time_that_the_archiver_takes_is_rendered(before):
    assert moment("--before", before)
    assert f"--before={before}" in json.dumps(render("x", ARCHIVING, f"server.archive.before={before}"))


@pytest.mark.parametrize("before", ["90d", "3 months ago"])
def test_a_time_that_the_archiver_refuses_is_refused_at_once(before):
    with pytest.raises(BadInput):
        moment("--before", before)
    with pytest.raises(ValueError, match=r"server\.archive\.before is"):
        render("x", ARCHIVING, f"server.archive.before={before}")


@pytest.mark.parametrize("release", ["1ledger", "my.ledger"])
def test_a_release_whose_name_no_service_can_have_is_refused_only_if_it_has_one(release):
    assert render(release)
    with pytest.raises(ValueError, match="start with a letter and have no dot"):
        render(release, SERVER)


def test_a_service_accounts_rule_is_not_named_as_the_token_that_it_replaces(everything):
    def names(chart):
        arguments = " ".join(containers(chart)["x-server/migration"]["args"])
        return set(re.findall(r'"name":"(kubernetes-[a-z-]+)"', arguments))

    assert len(names(everything) | names(render("x", SERVER, "agent.enabled=true"))) == 4


def test_a_companys_digest_labels_and_security_reach_every_pod():
    digest = "sha256:" + "a" * 64
    chart = render(
        "x",
        f"{ARCHIVING},server.postgres.secret=,server.postgres.trial=true,agent.enabled=true",
        f"image.repository=registry:5000/ledger,image.digest={digest},podAnnotations.port=12345678",
        r"podLabels.cost=42,podLabels.app\.kubernetes\.io/instance=other,assignedUserIds=true",
        "podSecurityContext.supplementalGroups={7},securityContext.readOnlyRootFilesystem=false",
    )
    pods, found = workloads(chart), containers(chart)

    assert [name for name, one in found.items() if not one["image"].endswith(f"@{digest}")] == [
        "x-trial-postgres/postgres"
    ]
    assert [name for name, one in found.items() if one["securityContext"]["readOnlyRootFilesystem"]] == [
        "x-agent/agent"
    ]
    for name, pod in pods.items():
        security = pod["spec"]["securityContext"]
        assert pod["metadata"]["labels"].items() >= {"cost": "42", "app.kubernetes.io/instance": "x"}.items()
        expected = (0, None) if name == "x-agent" else (None, [7])
        assert (security.get("runAsUser"), security.get("supplementalGroups")) == expected
    assert {pods[name]["metadata"]["annotations"]["port"] for name in ("x-agent", "x-kubernetes")} == {"12345678"}


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        (",".join(EVERYTHING), None),
        ("global.a=b,sever.enabled=true,image.tags=1", "ignores them: image.tags, sever."),
        ("server.oidc.issuer=https://login", "server.enabled is false"),
        (f"{SERVER},server.ingress.host=ledger", "server.ingress.enabled is false"),
        (f"{SERVER},server.ingress.enabled=true,server.ingress.host=ledger", "server.publicUrl=https://ledger"),
    ],
    ids=["none", "unknown", "server", "ingress", "http"],
)
def test_the_notes_warn_of_values_that_do_nothing_and_send_no_token_over_plain_http(settings, warning):
    command = [program("helm"), "install", "x", CHART, "--dry-run=client", f"--set={settings}"]
    printed = subprocess.check_output(command, text=True, env=os.environ | {"KUBECONFIG": os.devnull})
    notes = printed.partition("\nNOTES:")[2]

    assert warning in notes if warning else "WARNING" not in notes
    assert "The watcher records" in notes and "GPULEDGER_URL=http://ledger" not in notes
