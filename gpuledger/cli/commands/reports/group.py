"""`gpuledger report`."""

from typer import Typer

report = Typer(help="Say where the GPUs went, over any stretch of time.")
