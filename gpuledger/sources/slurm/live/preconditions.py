"""What a Slurm must offer, or its answers would look whole and be wrong."""

import os
import pwd
import re
import shutil

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.live.programs import ask

_setting = re.compile(r"^(\w+) *= (.*)$", re.MULTILINE).findall


async def require_full_view() -> None:
    """Raises `BadInput`."""
    if lacking := [program for program in ("scontrol", "squeue", "sacct") if not shutil.which(program)]:
        raise BadInput(f"{lacking[0]} is not on the PATH. It comes with Slurm.")
    settings = dict(_setting(await ask("scontrol", "show", "config")))
    if "gres/gpu" not in settings.get("AccountingStorageTRES", ""):
        raise BadInput("Slurm does not account for GPUs. It needs slurmdbd, and gres/gpu in AccountingStorageTRES.")
    private = {"jobs", "nodes", "partitions"}.intersection(settings.get("PrivateData", "").split(","))
    if private and os.getuid() and not settings.get("SlurmUser", "").endswith(f"({os.getuid()})"):
        user = pwd.getpwuid(os.getuid()).pw_name
        level = await ask("sacctmgr", "-n", "-P", "show", "user", f"names={user}", "format=AdminLevel")
        if level.strip() not in ("Operator", "Administrator"):
            raise BadInput(
                f"Slurm's PrivateData hides {' and '.join(sorted(private))} from {user}. "
                "Run this as SlurmUser, or as a user whose AdminLevel is Operator."
            )
