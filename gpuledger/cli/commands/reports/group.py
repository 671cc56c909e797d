"""`gpuledger report`."""

from typer import Typer

from gpuledger.cli.commands.reports.waste import waste

report = Typer(help="Say where the GPUs went, over any stretch of time.")
report.command("waste")(waste)
