"""`gpuledger report`."""

from typer import Typer

from gpuledger.cli.commands.reports.capacity import capacity
from gpuledger.cli.commands.reports.failures import failures
from gpuledger.cli.commands.reports.waits import waits
from gpuledger.cli.commands.reports.waste import waste

report = Typer(help="Say where the GPUs went, over any stretch of time.")
report.command("capacity")(capacity)
report.command("waits")(waits)
report.command("failures")(failures)
report.command("waste")(waste)
