"""Plays the files of tests/scenarios against real replicas."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from benchmarks.campaign.checker import check_log
from tests.support.waiting import eventually

SCENARIOS = {
    path.stem: yaml.safe_load(path.read_bytes())
    for path in sorted((Path(__file__).parents[1] / "scenarios").glob("*.yaml"))
}


def route(kind, subject):
    verb, _, noun = kind.partition("_")
    if verb in ("declare", "remove"):
        return "PUT" if verb == "declare" else "DELETE", f"{noun}s/{subject}"
    if verb == "set":
        noun, aspect = noun.split("_")
        return "POST", f"{noun}s/{subject}/{aspect}"
    if noun in ("application", "gang"):
        return "POST", f"applications/{subject}/{verb}"
    return ("PUT", f"allocations/{subject}") if verb == "ask" else ("POST", f"allocations/{subject}/{verb}")


def part(actual, expected):
    """As much of `actual` as `expected` speaks of. An amount that is left out counts as 0."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: part(actual.get(key, 0 if type(value) is int else None), value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return list(map(part, actual, expected))
    return actual


class Player:
    """One scenario in a fresh cluster. `failover` kills that cluster's leader and returns the replica to go on with."""

    def __init__(self, replica, batched=False, failover=None):
        self.replica, self.batched, self.failover = replica, batched, failover
        self.cluster = replica.new_cluster()

    def play(self, scenario):
        for node, ids in scenario.get("nodes", {}).items():
            devices = [{"id": id, "model": "L4", "memory_mib": 24000} for id in ids]
            self.do({"type": "declare_node", "id": node, "resources": {"cpu_milli": 64000}, "devices": devices})
        for number, step in enumerate(scenario["steps"], 1):
            try:
                if step != "failover":
                    (verb,) = step.keys() & {"do", "get", "race"}
                    getattr(self, verb)(**step)
                elif self.failover:
                    self.replica = self.failover(self.cluster)
            except AssertionError as error:
                error.add_note(f"at step {number}: {step}")
                raise
        assert check_log(self.events_after(0)) == []

    def do(self, do, refused=None, reasons=(), unchanged=False, result=None, events=None):
        start = self.read("status")["seq"]
        outcome, answer = self.send(do)
        assert outcome == (refused or ("unchanged" if unchanged else "ok")), answer
        written = self.events_after(start)
        if outcome != "ok":
            assert written == []
        if refused:
            assert answer["status"] == {"invalid": 422, "not_found": 404}.get(refused, 409)
            assert set(reasons) <= {reason["code"] for reason in answer["reasons"]}
            return
        if result is not None:
            assert part(answer["result"], result) == result
        if events is not None:
            assert [event["type"] for event in written] == events
        if written:
            assert (answer["seq"], answer["hash"], True) == tuple(written[-1][key] for key in ("seq", "hash", "last"))
        if "commands" not in do or do.get("atomic"):
            assert not any(event["last"] for event in written[:-1])

    def get(self, get, expect, within=0):
        def matches():
            assert part(self.read(get), expect) == expect
            return True

        eventually(matches, timeout=within * 10)  # the rule is that it happens, not how soon on a busy machine

    def race(self, race, times, outcomes):
        commands = [json.loads(json.dumps(race).replace("{n}", str(n))) for n in range(times)]
        with ThreadPoolExecutor(times) as pool:
            assert Counter(outcome for outcome, _ in pool.map(self.send, commands)) == outcomes

    def send(self, command):
        """Returns `ok`, `unchanged` or a refusal's code, and the receipt or the problem."""
        if "commands" in command or self.batched:
            response = self.request(
                "POST", "commands", json=command if "commands" in command else {"commands": [command]}
            )
        else:
            fields = dict(command)
            method, path = route(fields.pop("type"), fields.pop("id" if "id" in fields else "path"))
            response = self.request(method, path, **{"params" if method == "DELETE" else "json": fields})
        answer = response.json()
        if response.is_error:
            return answer["code"], answer
        if "commands" in command:
            answer = answer | {"changed": any(each.get("changed") for each in answer["results"]), "result": answer}
        elif self.batched:
            answer |= answer["results"][0]
        if problem := answer.get("problem"):
            return problem["code"], problem
        return "ok" if answer["changed"] else "unchanged", answer

    def request(self, method, path, **options):
        return self.replica.http.request(method, f"/v1/clusters/{self.cluster}/{path}", **options)

    def read(self, path):
        response = self.request("GET", path)
        assert response.status_code == 200, response.text
        return response.json()

    def events_after(self, seq):
        page = self.read(f"events?after={seq}&limit=1000")["items"]
        return page + self.events_after(page[-1]["seq"]) if len(page) == 1000 else page
