"""`check_tag.py TAG` fails unless the wheel, the chart and the chart's image all have the version of that tag."""

import re
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def versions() -> dict[str, str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    chart = dict(re.findall(r'^(\w+): "?(.*?)"?$', (CHECKOUT / "deploy/helm/Chart.yaml").read_text(), re.MULTILINE))
    in_chart = {f"`{key}` in deploy/helm/Chart.yaml": chart[key] for key in ("version", "appVersion")}
    return {"`version` in pyproject.toml": project["version"], **in_chart}


if __name__ == "__main__":
    (tag,) = sys.argv[1:]
    wrong = [f"The tag is {tag}, but {where} is {one}." for where, one in versions().items() if tag != f"v{one}"]
    sys.exit("\n".join(wrong) or None)
