"""The command line's side of an issuer: the device flow, renewing a token, and giving a login up."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from api.access.oidc import protocol
from api.access.oidc.protocol import Discovery, Granted, IssuerError, LoginSettings
from gpuledger.logins.stored import IssuerClient, Login
from gpuledger.replica import tls
from ledger.core.model.refusals import Unauthenticated

ANSWER_SECONDS = 10
SLOW_DOWN_SECONDS = 5


class Prompt(Struct, frozen=True):
    """What the person is to do, in a browser on any machine."""

    device_code: str
    user_code: str
    expires_in: float
    verification_uri: str = ""
    verification_url: str = ""  # as Google spells it
    verification_uri_complete: str = ""
    interval: float = 5

    @property
    def url(self) -> str:
        return self.verification_uri_complete or self.verification_uri or self.verification_url


def log_in(urls: list[str], settings: LoginSettings, client: IssuerClient, show: Callable[[Prompt], None]) -> Login:
    """Returns once the person has agreed."""
    document = _request(client, "GET", protocol.discovery_url(settings.issuer)).content
    discovery, verifier = protocol.discovered(settings.issuer, document), secrets.token_urlsafe(32)
    # Some issuers demand PKCE of a client in every flow, and the others ignore it here.
    asked = {"scope": " ".join(discovery.scopes(settings.scopes)), **protocol.challenge(verifier)}
    answer = _post(discovery, client, "device_authorization_endpoint", asked)
    try:
        prompt = msgspec.json.decode(answer.content, type=Prompt, strict=False)
    except (msgspec.DecodeError, UnicodeError):
        refused = protocol.granted(discovery.issuer, answer.status_code, answer.content)
        hint = " If that client has a secret, set GPULEDGER_OIDC_CLIENT_SECRET." * (refused.error == "invalid_client")
        raise Unauthenticated(f"{discovery.issuer} refuses client {client.id}: {refused.why_not}.{hint}") from None
    show(prompt)
    granted = _wait(discovery, client, prompt, verifier)
    return Login(tuple(urls), discovery, client, _for_ledger(granted, client), granted.refresh_token, time.time())


def _wait(discovery: Discovery, client: IssuerClient, prompt: Prompt, verifier: str) -> Granted:
    form = {"grant_type": "urn:ietf:params:oauth:grant-type:device_code", "device_code": prompt.device_code}
    deadline, interval = time.monotonic() + prompt.expires_in, max(prompt.interval, 1)
    while time.monotonic() < deadline:
        time.sleep(interval)
        try:
            granted = _tokens(discovery, client, form | {"code_verifier": verifier})
        except IssuerError:
            granted = Granted(error="slow_down")
        if granted.error == "slow_down":
            interval += SLOW_DOWN_SECONDS
        elif granted.error is None:
            return granted
        elif granted.error != "authorization_pending":
            raise Unauthenticated(f"{discovery.issuer} did not sign you in: {granted.why_not}.")
    raise Unauthenticated("The code has expired. Run `gpuledger login` again.")


def renew(login: Login) -> Login:
    if login.refresh_token is None:
        raise Unauthenticated(
            "Your login has ended, and its issuer gave nothing to renew it with. Run `gpuledger login`."
        )
    form = {"grant_type": "refresh_token", "refresh_token": login.refresh_token}
    granted = _tokens(login.discovery, login.client, form)
    if granted.error is not None:
        raise Unauthenticated(f"Your login has ended ({granted.why_not}). Run `gpuledger login`.")
    token, refresh_token = _for_ledger(granted, login.client), granted.refresh_token or login.refresh_token
    return replace(login, token=token, refresh_token=refresh_token, got_at=time.time())


def revoke(login: Login) -> None:
    """Make its refresh token useless, where the issuer has a way to."""
    if login.refresh_token and login.discovery.revocation_endpoint:
        form = {"token": login.refresh_token, "token_type_hint": "refresh_token"}
        if not (answer := _post(login.discovery, login.client, "revocation_endpoint", form)).is_success:
            raise IssuerError(f"{login.discovery.issuer} answered {answer.status_code}.")


def _for_ledger(granted: Granted, client: IssuerClient) -> str:
    for token in filter(None, (granted.id_token, granted.access_token)):
        if any(one in client.audiences for one in protocol.audiences(protocol.unverified_claims(token))):
            return token
    raise Unauthenticated(f"The issuer gave no token with the audience {client.audiences[0]}, which the ledger needs.")


def _tokens(discovery: Discovery, client: IssuerClient, form: dict[str, str]) -> Granted:
    answer = _post(discovery, client, "token_endpoint", form)
    return protocol.granted(discovery.issuer, answer.status_code, answer.content)


def _post(discovery: Discovery, client: IssuerClient, endpoint: str, form: dict[str, str]) -> httpx2.Response:
    return _request(client, "POST", discovery.endpoint(endpoint), **discovery.as_client(client.id, client.secret, form))


def _request(client: IssuerClient, method: str, url: str, **parts: Any) -> httpx2.Response:
    trust = tls.for_issuers([*map(Path, client.authorities)])
    try:
        return httpx2.request(
            method, url, verify=trust, trust_env=url.startswith("https:"), timeout=ANSWER_SECONDS, **parts
        )
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise IssuerError(f"No answer from {url}: {error}.") from None
