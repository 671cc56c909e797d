"""A token that changes while its client lives. tests/api/access/test_people.py has one that expires in a long poll."""

import pytest

from gpuledger.cli.connection import Connection
from gpuledger.errors import BadInput
from ledger import Client, Invalid
from ledger.client.credentials import TokenFile


def test_a_file_is_read_anew_and_its_last_token_outlasts_a_gap(tmp_path):
    file = tmp_path / "token"
    file.write_text("first\n")
    token = TokenFile(file)
    file.write_text("second")
    assert token() == "second"

    file.write_text("")
    assert token() == "second"
    file.unlink()
    assert token() == "second"


@pytest.mark.parametrize("content", [None, b"", b"two words", b"a\r\nX-Header: b", b"\xff"])
def test_a_file_without_one_token_is_refused_at_once(tmp_path, content):
    if content is not None:
        (tmp_path / "token").write_bytes(content)

    with pytest.raises(Invalid, match="token file"):
        Client(token_file=tmp_path / "token")


def test_of_a_token_and_a_file_the_one_that_was_typed_is_sent(tmp_path, monkeypatch):
    file = tmp_path / "token"
    file.write_text("filed")
    both = Connection(token="given", token_file=file)
    monkeypatch.delenv("GPULEDGER_TOKEN_FILE", raising=False)
    monkeypatch.setenv("GPULEDGER_TOKEN", "given")
    assert both.client()._replicas._token() == "filed"

    monkeypatch.setenv("GPULEDGER_TOKEN_FILE", str(file))
    with pytest.raises(BadInput, match="not both"):
        both.client()

    monkeypatch.delenv("GPULEDGER_TOKEN")
    assert both.client()._replicas._token() == "given"
