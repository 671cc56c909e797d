"""The door that every request passes. It is plain ASGI, since the command routes are a scheduler's critical path."""

import asyncio
from urllib.parse import quote, urlencode

from starlette.requests import cookie_parser
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import browsers, choice, policy
from api.access.browsers import Headers
from api.access.credentials import Credential
from api.access.keyring import Key, Keyring, StoredKey
from api.access.oidc.protocol import is_jwt, printable
from api.access.oidc.rules import Identity
from api.access.tokens import digest
from api.http.answers import as_refusal, problem, wants_page
from api.http.context import Context
from ledger.core.model.refusals import Forbidden, NoLeader, Refusal, Unauthenticated
from ledger.core.model.values import ANONYMOUS, Actor


def cookie_name(headers: Headers) -> str:
    """Cookies know no ports, and two ledgers on one host must not sign each other out."""
    port = headers.get(b"host", b"").rpartition(b":")[2]
    return f"gpuledger_{port.decode()}" if port.isdigit() else "gpuledger"


def session_secret(headers: Headers) -> bytes:
    return cookie_parser(headers.get(b"cookie", b"").decode("latin-1")).get(cookie_name(headers), "").encode()


class LoopbackGate:
    """For `--no-auth`: any program on this machine is an admin, and no web page is."""

    def __init__(self, app: ASGIApp, url: str) -> None:
        self.app, self.advertised = app, browsers.host_of(url)
        self._good_host: bytes | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self.admits_at_once(scope)
        except Refusal as refusal:
            return await problem(refusal)(scope, receive, send)
        return await self.app(scope, receive, send)

    def admits_at_once(self, scope: Scope) -> bool:
        """It never has to wait, so it lets in or raises."""
        headers, method, path = dict(scope["headers"]), scope["method"], scope["path"]
        if (host := headers.get(b"host")) not in (None, self._good_host):
            browsers.require_local_host(host, self.advertised)
            self._good_host = host
        browsers.require_own_origin(method, path, headers)
        if method not in policy.READS and not policy.is_public(method, path):
            browsers.require_no_form(headers)
        scope["actor"], scope["actors"] = ANONYMOUS, (ANONYMOUS,)
        return True


class TokenGate:
    """Sets `scope["actor"]`, and `scope["session"]` for a browser that has signed in.

    `scope["actors"]` is the caller under each of its rules. That is for showing it its choices, and grants nothing.
    `scope["reason"]` is why it was refused, for the log.
    """

    def __init__(self, app: ASGIApp, context: Context, keyring: Keyring) -> None:
        self.app, self.context, self.keyring = app, context, keyring

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        try:
            key = await self._admit(scope, headers)
        except Exception as error:
            refusal = as_refusal(error)
            scope["reason"] = printable(refusal.detail)
            return await _refused(refusal, scope)(scope, receive, send)
        if key is None or scope["path"] == "/metrics":
            return await self.app(scope, receive, send)
        if scope["method"] not in policy.READS:
            return await self.app(scope, self._while_good(key, scope["actor"], receive), send)
        return await self._read(key, scope, receive, send)

    def admits_at_once(self, scope: Scope) -> bool:
        """For a write that has arrived whole. False where it has no bearer token that is known to be good."""
        token = _bearer(dict(scope["headers"]))
        key = None if token is None else self.keyring.seen_key(token)
        if key is None or (credential := self.keyring.trusted(key)) is None:
            return False
        scope["actor"] = choice.for_writing(credential.actors, scope)
        return True

    async def _admit(self, scope: Scope, headers: Headers) -> Key | None:
        method, path = scope["method"], scope["path"]
        if policy.is_public(method, path):
            if method not in policy.READS:
                browsers.require_own_origin(method, path, headers)
            return None
        key: Key
        if (token := _bearer(headers)) is not None:
            way, key = "bearer", await self.keyring.key_of(token)
        else:
            way, _ = key = _unasked(scope, headers)
            browsers.require_own_origin(method, path, headers)
        # Metrics are wanted most while the database is away.
        credential = (path == "/metrics" and self.keyring.known(key)) or await self.keyring.find(key)
        if credential is None:
            if token and is_jwt(token) and self.keyring.identities is None:
                raise Unauthenticated("The token is a JWT, and this replica was started with no --oidc-issuer.")
            raise _unknown(key)
        if not credential.actors:
            raise no_rule(credential, key)
        # A refusal is logged with its caller too.
        scope["actor"], scope["session"] = credential.actors[0], way == "session"
        scope["actors"] = credential.actors
        if method in policy.READS:
            scope["actor"] = await choice.for_reading(credential.actors, scope, self.context.queries)
        elif way == "session":
            raise Forbidden("A browser's sign-in is good for reading only. Send a token to write.")
        else:
            scope["actor"] = choice.for_writing(credential.actors, scope)
            if way == "certificate":
                browsers.require_no_form(headers)
                await self._vouch(scope, credential)
        return key

    async def _vouch(self, scope: Scope, credential: Credential) -> None:
        """The leader will not see the certificate, should this be forwarded."""
        secret = await self.keyring.relay_pass(credential)
        scope["headers"] = [*scope["headers"], (b"authorization", b"Bearer " + secret)]

    def _while_good(self, key: Key, actor: Actor, receive: Receive) -> Receive:
        """A body may follow its headers by minutes, so the token must still be good when each part arrives."""

        async def checking() -> Message:
            message = await receive()
            if message["type"] == "http.request" and (refusal := _lapse(key, actor, await self.keyring.find(key))):
                raise refusal
            return message

        return checking

    async def _read(self, key: Key, scope: Scope, receive: Receive, send: Send) -> None:
        """A read can go on for days, so it lasts only as long as its token."""
        started = False

        async def noting(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        timeout = asyncio.timeout(None)
        try:
            async with timeout:
                self.keyring.watched[timeout] = key, scope["actor"]
                try:
                    await self.app(scope, receive, noting)
                finally:
                    del self.keyring.watched[timeout]
        except TimeoutError:
            if not timeout.expired():
                raise
            if started:
                # An export that ended tidily would pass for the whole log.
                await scope["state"]["hang_up"]()
            else:
                refusal = _lapse(key, scope["actor"], self.keyring.known(key)) or self.keyring.cannot_check()
                await problem(refusal)(scope, receive, send)


def _bearer(headers: Headers) -> bytes | None:
    if (authorization := headers.get(b"authorization")) is None:
        return None
    scheme, _, secret = authorization.partition(b" ")
    if scheme.lower() != b"bearer":
        raise Unauthenticated("Send the token as `Authorization: Bearer TOKEN`.")
    return secret.strip()


def _unasked(scope: Scope, headers: Headers) -> StoredKey:
    """What a browser shows by itself."""
    if secret := session_secret(headers):
        return "session", digest(secret)
    if (name := scope.get("state", {}).get("common_name")) is not None:
        return "certificate", name.encode()
    raise Unauthenticated(
        "This needs a token: `Authorization: Bearer TOKEN`, or --token, GPULEDGER_TOKEN or `gpuledger login`."
    )


def no_rule(person: Credential, key: Key) -> Forbidden:
    """It names the token's claims, since providers often leave out the one that a rule wants. Never their values."""
    claims = (
        f" The token has the claims {printable(', '.join(sorted(key.claims)))}." if isinstance(key, Identity) else ""
    )
    return Forbidden(f"No rule gives {person.token} a role. Ask an admin to make one.{claims}")


def _lapse(key: Key, actor: Actor, credential: Credential | None) -> Refusal | None:
    """Why a request that was let in as `actor` may not go on."""
    if credential is None:
        return _unknown(key)
    if credential.grants(actor):
        return None
    return (
        NoLeader(f"The rules of {actor.name} have just changed. Send it again.")
        if credential.actors
        else no_rule(credential, key)
    )


def _unknown(key: Key) -> Unauthenticated:
    if isinstance(key, tuple) and key[0] == "certificate":
        return Unauthenticated(
            f"The certificate of {key[1].decode()!r} has no role. `gpuledger token create --certificate` gives it one."
        )
    return Unauthenticated("The token is unknown, has expired or was revoked.")


def _refused(refusal: Refusal, scope: Scope) -> Response:
    if not (isinstance(refusal, Unauthenticated) and wants_page(scope)):
        return problem(refusal)
    query = scope["query_string"].decode("latin-1")
    target = quote(scope["path"]) + (f"?{query}" if query else "")
    return RedirectResponse(f"{policy.SIGN_IN}?{urlencode({'next': target})}", 303)
