import pytest

from tests.sources.prometheus import servers
from tests.sources.prometheus.stories import HOUR, STORIES, at, lines
from tests.support.in_process_command_line import InProcessCommandLine


@pytest.fixture(scope="session")
def prometheus(tmp_path_factory):
    """The URL of one that has all the stories."""
    folder = tmp_path_factory.mktemp("prometheus")
    servers.backfill(folder, lines(STORIES))
    with servers.prometheus(folder) as url:
        yield url


@pytest.fixture
def cli(server, cluster):
    return InProcessCommandLine(server.url, cluster)


@pytest.fixture
def load(cli, prometheus):
    def load(story, *options, window=(0, HOUR), url=prometheus, exits=0, cli=cli):
        bounds = ("--from", at(window[0]).isoformat(), "--to", at(window[1]).isoformat())
        return cli("import", "prometheus", url, *bounds, "--select", f"story={story}", *options, exits=exits)

    return load


@pytest.fixture
def runs(client):
    """Each imported run's pod, start and end."""

    def runs():
        grants = (one for one in client.grants() if one.allocation.startswith("prom-"))
        return sorted(
            (one.name.removeprefix("ml/"), *((time - at(0)).total_seconds() for time in (one.granted_at, one.ended_at)))
            for one in grants
        )

    return runs
