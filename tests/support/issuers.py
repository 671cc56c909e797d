"""An OpenID Connect issuer on loopback that signs whatever a test asks for, and that can go down."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from joserfc import jwk, jws, jwt

from tests.support.tokens import make_token

AUDIENCE = "gpu-ledger"
DISCOVERY = "/.well-known/openid-configuration"


def new_key():
    return jwk.ECKey.generate_key("P-256", {"kid": uuid.uuid4().hex})


class Issuer:
    """`seen` has the path and the `Authorization` of each request. `described` adds to its discovery document."""

    def __init__(self):
        self.keys, self.seen, self.described, self.id_token, self.is_down = [new_key()], [], {}, None, False
        self.is_private = False
        issuer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.rfile.read(int(self.headers["Content-Length"] or 0))
                issuer.seen.append((self.path, self.headers["Authorization"]))
                if not issuer.is_down:
                    self.send_response(401 if issuer.is_private and not self.headers["Authorization"] else 200)
                    self.end_headers()
                    self.wfile.write(json.dumps(issuer._answer(self.path)).encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path):
        if path == DISCOVERY:
            paths = {"jwks_uri": "keys", "authorization_endpoint": "authorize", "token_endpoint": "token"}
            return {"issuer": self.url} | {name: f"{self.url}/{to}" for name, to in paths.items()} | self.described
        if path == "/token":
            return {"id_token": self.id_token}
        return {"keys": [key.as_dict(private=key.key_type == "oct") for key in self.keys]}

    def claims(self, sub="alice", **claims):
        """One that is None is left out."""
        usual = {"iss": self.url, "sub": sub, "aud": AUDIENCE, "exp": time.time() + 3600}
        return {name: value for name, value in (usual | claims).items() if value is not None}

    def token(self, sub="alice", key=None, alg="ES256", header=None, **claims):
        key = key or self.keys[0]
        registry = jws.JWSRegistry(algorithms=[alg], strict_check_header=False)
        return jwt.encode(
            {"alg": alg, "kid": key.kid} | (header or {}), self.claims(sub, **claims), key, None, registry
        )

    def group(self, replica, role, **fields):
        """Makes a rule for a new group, and returns it. Its name is the group's."""
        name = f"g-{uuid.uuid4().hex[:8]}"
        return make_token(replica, name, role, oidc_issuer=self.url, oidc_claims={"groups": name}, **fields)

    def member(self, *rules, **claims):
        """The token of someone in those rules' groups."""
        return self.token(groups=[rule["name"] for rule in rules], **claims)


def trusting(*issuers):
    """The options of a replica."""
    return *(f"--oidc-issuer={issuer.url}" for issuer in issuers), f"--oidc-audience={AUDIENCE}"
