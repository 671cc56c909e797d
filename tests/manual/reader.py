"""Follows a page as a reader would: every example in order, in one shell and one folder."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from ledger.client import DEFAULT_URL
from tests.support.needs import CHECKOUT

# What differs from run to run: times, durations and hashes.
VARIES = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b(?:[\d.]+(?:ms|[smh]))+\b|\b[0-9a-f]{64}\b")
NOT_INHERITED = ("GPULEDGER_", "XDG_", "PYTHONUNBUFFERED")


def same_output(shown, printed):
    """Spacing is ignored, and `...` in what is shown stands for anything."""
    shown, printed = (" ".join(VARIES.sub("*", text).split()) for text in (shown, printed))
    return bool(re.fullmatch(".*".join(re.escape(part.strip()) for part in shown.split("...")), printed))


class Reader:
    """`url` and `cluster` take the place of the default ones, in the environment and where an example spells them."""

    def __init__(self, folder, url, cluster, programs=(), **variables):
        self.work, self.notes = folder / "work", folder / "notes"
        self.work.mkdir()
        self.notes.mkdir()
        self.ours = {
            DEFAULT_URL: url,
            "/clusters/default/": f"/clusters/{cluster}/",
            'cluster="default"': f'cluster="{cluster}"',
        }
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        path = os.pathsep.join(map(str, [Path(sys.executable).parent, *programs, os.environ["PATH"]]))
        own = {"HOME": str(self.work), "PATH": path, "PYTHONPATH": str(CHECKOUT), "no_proxy": "127.0.0.1"}
        self.env = inherited | own | {"GPULEDGER_URL": url, "GPULEDGER_CLUSTER": cluster} | variables

    def follow(self, blocks, python="python"):
        """Fails at the first command that fails, and on output other than what a `console` block shows."""
        script, shown = ["set -euo pipefail"], []
        for block in blocks:
            if block.file or block.runs:
                script += [f"echo '--- {block.place}'", *self._lines(block, python, shown)]
        done = subprocess.run(
            ["bash", "-c", "\n".join(script)],
            cwd=self.work,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        wrong = [
            f"{place}: `{command}` printed\n{printed.read_text()}"
            for place, command, output, printed in shown
            if printed.exists() and not same_output(output, printed.read_text())
        ]
        if done.returncode:
            wrong.append(f"exit status {done.returncode} after\n{done.stdout[-3000:]}")
        return wrong

    def _lines(self, block, python, shown):
        if block.file:
            yield f"printf %s {shlex.quote(block.text)} > {shlex.quote(block.file)}"
        elif block.language == "python":
            yield f"{python} - <<'END_OF_EXAMPLE'\n{self._aimed(block.text)}END_OF_EXAMPLE"
        elif block.language == "sh":
            yield self._aimed(block.text)
        else:
            for command, output in block.exchanges():
                printed = self.notes / str(len(shown))
                shown.append((block.place, command, output, printed))
                run = f"{{ {self._aimed(command)}\n}} > {shlex.quote(str(printed))} 2>&1"
                yield f"if {run}; then exit 99; fi" if output.startswith("error") else run

    def _aimed(self, text):
        if others := re.findall(r"\w+://\S*", text.replace(DEFAULT_URL, "")):
            raise ValueError(f"An example that names {others[0]} must be marked `<!-- not run: WHY -->`.")
        for theirs, ours in self.ours.items():
            text = text.replace(theirs, ours)
        return text
