"""The token that a command sends for a person who has logged in."""

import time

from api.access.oidc.protocol import IssuerError
from gpuledger.errors import BadInput
from gpuledger.logins import stored
from gpuledger.logins.stored import Login
from ledger.client.exchange import base_urls
from ledger.core.model.refusals import OutOfReach, Unauthenticated

RETRY_SECONDS = 5


class LoginToken:
    """The token of a login, renewed as it runs out."""

    def __init__(self, login: Login) -> None:
        self._login, self._renew_at = login, login.renew_at

    @classmethod
    def find(cls, urls: str) -> "LoginToken | None":
        """Only of a login that was made for every one of these URLs."""
        wanted = base_urls(urls)
        return next((cls(login) for login in stored.naming_any_of(wanted) if set(wanted) <= set(login.urls)), None)

    def __call__(self) -> str:
        if time.time() >= self._renew_at:
            try:
                self._login = self._renewed()
                self._renew_at = self._login.renew_at
            except (OutOfReach, Unauthenticated, BadInput) as error:
                if time.time() >= self._login.ends:
                    if isinstance(error, OutOfReach):
                        raise IssuerError(
                            f"Your login has run out, and its issuer cannot renew it now. {error}"
                        ) from None
                    raise
                self._renew_at = min(time.time() + RETRY_SECONDS, self._login.ends)
        return self._login.token

    def _renewed(self) -> Login:
        from gpuledger.logins import issuer  # Its HTTP library would slow the start of every command.

        with stored.locked():
            if (login := stored.read_again(self._login)) is None:
                raise Unauthenticated("You have logged out. Run `gpuledger login`.")
            if time.time() >= login.renew_at:
                stored.save(login := issuer.renew(login))
            return login
