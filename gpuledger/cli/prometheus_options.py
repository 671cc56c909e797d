"""The options of every command that reads a Prometheus."""

from pathlib import Path
from typing import Annotated

from typer import Option

from gpuledger.cli.options import file_option

Select = Annotated[
    list[str] | None,
    Option(metavar="LABEL=VALUE", help="Only these series, such as one cluster's. Also !=, =~ and !~. May repeat."),
]
MaxGap = Annotated[int, Option(metavar="SECONDS", min=1, max=86_400, help="Bridge missed scrapes for up to this long.")]
TokenFile = Annotated[Path | None, file_option("prometheus-token-file", "Its bearer token.")]
PasswordFile = Annotated[Path | None, file_option("prometheus-password-file", "The password of the user in its URL.")]
CaCert = Annotated[Path | None, file_option("prometheus-ca-cert", "The authority to trust.")]
