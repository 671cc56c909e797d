"""docker-compose.yml, with no Docker engine: Compose checks the file, and its commands run as plain processes."""

import json
import os
import re
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from gpuledger.postgres import find_binaries
from gpuledger.postgres.account import as_owner
from ledger import Client
from tests.support.needs import CHECKOUT, program
from tests.support.replicas import GPULEDGER, free_port
from tests.support.servers import postgres_folder, running
from tests.support.waiting import eventually

PASSWORD = "p@ss/word: 100%"


def compose_config(password):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    env = os.environ | {"POSTGRES_PASSWORD": password}
    return subprocess.run(command, cwd=CHECKOUT, env=env, capture_output=True, text=True)


class Stack(ExitStack):
    """Each service gets a loopback port in place of its container's address."""

    def __init__(self, services, folder):
        super().__init__()
        self.services, self.folder = services, folder
        self.ports = {name: free_port() for name in services}
        self.processes = {}

    def local(self, service, text):
        text = re.sub(r"\b(postgres|replica-\d):(5432|8470)", lambda at: f"127.0.0.1:{self.ports[at[1]]}", text)
        return re.sub(r"\b(5432|8470)\b", str(self.ports[service]), text.replace("0.0.0.0", "127.0.0.1"))

    def environment(self, name):
        return os.environ | {key: self.local(name, value) for key, value in self.services[name]["environment"].items()}

    def run(self, name, command, **options):
        command = [self.local(name, part) if isinstance(part, str) else part for part in command]
        self.processes[name] = self.enter_context(running(command, self.folder / f"{name}.log", **options))

    def wait_healthy(self, name):
        _, check, *args = [self.local(name, part) for part in self.services[name]["healthcheck"]["test"]]
        check = GPULEDGER[0] if check == "python" else find_binaries() / check

        def healthy():
            if self.processes[name].poll() is not None:
                pytest.fail((self.folder / f"{name}.log").read_text())
            return subprocess.run([check, *args], capture_output=True).returncode == 0

        try:
            eventually(healthy, interval=0.3)
        finally:
            print((self.folder / f"{name}.log").read_text())  # pytest shows it if the test fails

    def start_postgres(self):
        """Does what the image's entry point does with the service's variables."""
        binaries, data, env = find_binaries(), self.folder / "data", self.services["postgres"]["environment"]
        (password := self.folder / "password").write_text(env["POSTGRES_PASSWORD"])
        initdb = [binaries / "initdb", data, "-U", env["POSTGRES_USER"], "--pwfile", password, "--auth=scram-sha-256"]
        subprocess.run([*initdb, *env["POSTGRES_INITDB_ARGS"].split()], check=True, capture_output=True, **as_owner())
        create = f"CREATE DATABASE {env['POSTGRES_DB']}".encode()
        single = [binaries / "postgres", "--single", "-D", data, "postgres"]
        subprocess.run(single, input=create, check=True, capture_output=True, **as_owner())
        name, *args = self.services["postgres"]["command"]
        self.run("postgres", [binaries / name, *args, "-D", data, "-p", "5432", "-k", ""], **as_owner())
        self.wait_healthy("postgres")

    def start_front(self):
        (mount,) = self.services["front"]["volumes"]
        (config := self.folder / "haproxy.cfg").write_text(
            self.local("front", (CHECKOUT / mount["source"]).read_text())
        )
        name, *args = self.services["front"]["command"]
        self.run("front", [program(name), *(config if arg == mount["target"] else arg for arg in args)])
        url = f"http://127.0.0.1:{self.ports['front']}"
        eventually(lambda: httpx.get(f"{url}/readyz", trust_env=False).is_success, ignoring=(httpx.TransportError,))
        return url


def test_there_is_no_default_password():
    refused = compose_config("")
    assert refused.returncode != 0
    assert "POSTGRES_PASSWORD" in refused.stderr


@pytest.mark.slow
def test_its_services_answer_at_one_address_through_the_loss_of_the_leader():
    services = json.loads(compose_config(PASSWORD).stdout)["services"]
    replicas = [name for name, service in services.items() if "build" in service]
    assert len(replicas) == 3
    with postgres_folder() as folder, Stack(services, folder) as stack:
        stack.start_postgres()
        for name in replicas:
            stack.run(name, [*GPULEDGER, *services[name]["command"]], env=stack.environment(name), cwd=CHECKOUT)
        for name in replicas:
            stack.wait_healthy(name)
        url = stack.start_front()
        create = [*GPULEDGER, "token", "create", "me", "--role", "admin"]
        token = subprocess.check_output(create, env=stack.environment(replicas[0]), cwd=CHECKOUT, text=True).strip()

        with Client(url, token=token) as client:
            client.declare_node("n1", devices=[{"id": "g0"}, {"id": "g1"}])
            first = client.allocate("a", ask={"gpus": {}}).result.devices
            (leader,) = [name for name in replicas if client.status().leader.endswith(f":{stack.ports[name]}")]
            stack.processes[leader].kill()
            second = client.allocate("b", ask={"gpus": {}}).result.devices

        assert {*first, *second} == {"g0", "g1"}
        assert httpx.get(f"{url}/v1/clusters", trust_env=False).status_code == 401
