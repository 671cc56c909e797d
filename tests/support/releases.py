"""Earlier releases, taken from the git history. They run on this checkout's libraries."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.needs import CHECKOUT, missing, program
from tests.support.replicas import Replica

FORMAT_1 = "a2fff74"


@dataclass(frozen=True)
class Release:
    folder: Path

    @classmethod
    def checked_out(cls, commit, folder):
        archive = subprocess.run([program("git"), "archive", commit], cwd=CHECKOUT, capture_output=True)
        if archive.returncode:
            missing(f"the git history does not have {commit}")
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        return cls(folder)

    @property
    def _options(self):
        """The path also reaches the processes that a replica starts."""
        return {"env": {"PYTHONPATH": str(self.folder)}, "cwd": self.folder}

    def replica(self, database_url, *args, **options):
        return Replica(database_url, *args, **self._options, **options)

    def run(self, *args):
        command = [sys.executable, "-m", "gpuledger", *map(str, args)]
        env = self._options["env"] | {"HOME": str(self.folder)}
        return subprocess.run(command, env=env, cwd=self.folder, capture_output=True, text=True)
