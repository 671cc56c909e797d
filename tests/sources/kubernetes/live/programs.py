"""`gpuledger kubernetes ...` as real processes, each under the service account of one release of the chart."""

import json
import os
import subprocess

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.sources.kubernetes.live.control_plane import Process
from tests.support.replicas import CHECKOUT, GPULEDGER, free_port


class Program(Process):
    def __init__(self, verb, kubeconfig, url, cluster, *args, token=""):
        self._port = free_port()
        options = [f"--kubeconfig={kubeconfig}", f"--url={url}", f"--cluster={cluster}", f"--metrics-port={self._port}"]
        super().__init__(*GPULEDGER, "kubernetes", verb, *options, *args, env=_holding(token))
        self._http = httpx.Client(base_url=f"http://127.0.0.1:{self._port}", timeout=60, trust_env=False, verify=False)

    def is_ready(self):
        return self._http.get("/readyz").status_code == 200

    def wait_ready(self, timeout=120):
        return self.wait_until(self.is_ready, timeout)

    def count(self, name, **labels):
        families = text_string_to_metric_families(self._http.get("/metrics").text)
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == f"gpuledger_kubernetes_{name}" and labels.items() <= sample.labels.items()
        )


def _holding(token):
    """The environment in which the chart hands a program its token."""
    return os.environ | {"GPULEDGER_TOKEN": token}


def diff(plane, url, cluster, token, recheck_after=0):
    options = [f"--kubeconfig={plane.kubeconfig('record')}", f"--url={url}", f"--cluster={cluster}"]
    command = [*GPULEDGER, "kubernetes", "diff", *options, f"--recheck-after={recheck_after}", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=CHECKOUT, env=_holding(token))
    if not done.stdout:
        raise RuntimeError(done.stderr)
    found = json.loads(done.stdout)
    if done.returncode != (1 if found else 0):
        raise RuntimeError(f"diff exited with {done.returncode}: {done.stderr}")
    return found
