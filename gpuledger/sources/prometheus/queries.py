"""Instant queries of Prometheus's HTTP API, and what their failures mean."""

import ssl
import time
from contextlib import closing, suppress
from urllib.parse import urlencode, urljoin, urlsplit

import msgspec
from msgspec import Struct

from gpuledger.errors import BadInput
from gpuledger.sources.prometheus.endpoint import Endpoint
from ledger.client.errors import Unreachable
from ledger.client.transport import Transport
from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer

PATH = "/api/v1/query"
CONNECT_SECONDS = 10
# Longer than the two minutes after which Prometheus gives a query up, and says so.
READ_SECONDS = 150
ANSWER_BYTES = 64 * 1024 * 1024
# Only once it has answered: a wrong address fails at once, and a restart does not undo an hour's reading.
PAUSES = (1, 2, 4, 8, 15, 30)


class Sample(Struct, array_like=True, gc=False):
    time: float
    value: str = ""


class Series(Struct, gc=False):
    metric: dict[str, str]
    values: list[Sample] = []


class _Data(Struct):
    result: list[Series]


class _Answer(Struct):
    status: str
    data: _Data | None = None
    warnings: list[str] | None = None


class _Failure(Struct, rename="camel"):
    error: str = ""
    error_type: str = ""


class TooMuch(Unreachable):
    """A query that may succeed over a shorter time."""


class _Passing(Unreachable):
    """A query that may succeed as it is, a little later."""


class Prometheus:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._transport = Transport([endpoint.url], endpoint.tls)
        self._has_answered = False
        self.name = f"Prometheus at {endpoint.url}"

    def close(self) -> None:
        self._transport.close()

    def query(self, expression: str, at: int) -> list[Series]:
        for pause in PAUSES if self._has_answered else ():
            with suppress(_Passing):
                return self._once(expression, at)
            time.sleep(pause)
        return self._once(expression, at)

    def _once(self, expression: str, at: int) -> list[Series]:
        try:
            answer = msgspec.json.decode(self._fetch(expression, at), type=_Answer)
        except msgspec.DecodeError:
            answer = _Answer("unreadable")
        if answer.status != "success" or answer.data is None:
            raise BadInput(f"what answers at {self._endpoint.url}{PATH} is not the API of a Prometheus")
        if answer.warnings:
            # This is how a store that is down shows, and the runs that it has would be cut short for good.
            raise _Passing(f"{self.name} warns that its answer may be incomplete: {self._said(answer.warnings[0])}")
        self._has_answered = True
        return answer.data.result

    def _fetch(self, expression: str, at: int) -> bytearray:
        headers = {"Accept": "application/json", "Accept-Encoding": "gzip"}
        if self._endpoint.authorization:
            headers["Authorization"] = self._endpoint.authorization
        url = f"{self._endpoint.url}{PATH}?{urlencode({'query': expression, 'time': at}, errors='replace')}"
        body = bytearray()
        try:
            response = self._transport.send(HttpRequest("GET", url, headers, None, CONNECT_SECONDS, READ_SECONDS, True))
            if not response.ok:
                raise self._error(response)
            with closing(response.stream) as chunks:
                for chunk in chunks:
                    body += chunk
                    if len(body) > ANSWER_BYTES:
                        raise TooMuch(f"{self.name} answers with more than {ANSWER_BYTES >> 20} MiB")
        except NoAnswer as error:
            if isinstance(error.__cause__, ssl.SSLCertVerificationError):
                why = error.__cause__.verify_message
                raise BadInput(f"{self.name} is not trusted: {why}. See --prometheus-ca-cert") from None
            raise _Passing(f"{self.name} does not answer: {self._said(str(error))}") from None
        return body

    def _error(self, response: HttpResponse) -> Exception:
        status, failure = response.status, _Failure()
        with suppress(msgspec.DecodeError):
            failure = msgspec.json.decode(response.content, type=_Failure)
        said = f"{self.name} answers {status}" + (f": {self._said(failure.error)}" if failure.error else "")
        if 300 <= status < 400:
            return BadInput(f"{said}, a redirect{self._target(response)}. None is followed: give the final URL")
        if status in (401, 403):
            given = "It refuses these credentials" if self._endpoint.authorization else "It wants credentials"
            return BadInput(f"{said}. {given}: see --prometheus-token-file and --prometheus-password-file")
        if status == 404:
            return BadInput(f"{said}. Give its URL up to {PATH}, with any prefix")
        if status in (413, 422, 504) or failure.error_type == "timeout":
            return TooMuch(said)
        return _Passing(said) if status == 429 or status >= 500 else BadInput(said)

    def _target(self, response: HttpResponse) -> str:
        """Without its query, in which a sign-in page's address may carry a secret."""
        try:
            to = urlsplit(urljoin(self._endpoint.url, response.headers["location"]))
        except (KeyError, ValueError):
            return ""
        return " to " + self._said(f"{to.scheme}://{to.netloc.rpartition('@')[2]}{to.path.removesuffix(PATH)}")

    def _said(self, text: str) -> str:
        return self._endpoint.redacted(text)[:300]
