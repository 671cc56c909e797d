"""What some tests need from outside. Without it they skip, except in CI, where a skip would hide a gap."""

import os
import shutil
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def shared_data(*parts):
    """A file or folder of the public data sets kept beside the checkout."""
    path = CHECKOUT.parent.joinpath("shared", "data", *parts)
    if not path.exists():
        (pytest.skip if os.environ.get("GPULEDGER_TEST_DATA") == "optional" else missing)(f"{path} is absent")
    return path


def program(name):
    """The path of a program on PATH or among those that `.ci/run` installs."""
    folders = [os.environ.get("PATH", ""), str(CHECKOUT / ".tools" / "bin"), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or missing(f"{name} is not installed")
