"""The token that a client sends, which may change while the client lives."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ledger.core.model.refusals import Invalid

TokenSource = Callable[[], str]
"""Gives the token to send now. It is called for every request."""

_TOKEN = re.compile(r"[!-~]+")


class TokenFile:
    """A token that something else replaces before it expires, as a kubelet does with a service account's."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        self._last = self._read()

    def __call__(self) -> str:
        with suppress(Invalid):  # The file is being replaced.
            self._last = self._read()
        return self._last

    def _read(self) -> str:
        try:
            token = self._path.read_bytes().decode("utf-8-sig", "replace").strip()
        except OSError as error:
            raise Invalid(f"the token file {self._path} cannot be read: {error.strerror}") from None
        if not _TOKEN.fullmatch(token):
            raise Invalid(f"the token file {self._path} must hold one token, and nothing else")
        return token


def token_source(token: str | TokenSource | None, file: str | os.PathLike[str] | None) -> TokenSource:
    """It gives empty text where there is no token."""
    if file is not None:
        if token:
            raise Invalid("give `token` or `token_file`, not both")
        return TokenFile(file)
    if callable(token):
        return partial(_checked_result, token)
    return partial(str, _checked(token or ""))  # Unlike a lambda, this can be pickled.


def _checked_result(source: TokenSource) -> str:
    return _checked(source())


def _checked(token: str) -> str:
    if (token := token.strip()) and not _TOKEN.fullmatch(token):
        raise Invalid("the token has characters that no token has")
    return token
