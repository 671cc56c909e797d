"""Replicas with tokens on, and callers of them."""

import httpx

ADMIN = "gpl_the-admin-token-of-these-tests"
WITH_TOKENS = {"auth": True, "env": {"GPULEDGER_ADMIN_TOKEN": ADMIN}}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def as_admin(replica):
    replica.http.headers.update(bearer(ADMIN))
    return replica


def make_token(replica, name, role, **fields):
    response = replica.http.post("/v1/tokens", json={"name": name, "role": role, **fields}, headers=bearer(ADMIN))
    return response.raise_for_status().json()


def stranger(replica, **options):
    """A client that has no token."""
    return httpx.Client(**{"base_url": replica.url, "timeout": 60, "trust_env": False, "verify": False} | options)
