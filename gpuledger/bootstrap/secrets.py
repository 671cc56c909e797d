"""Random secrets, made inside the cluster, so that no rendering of the chart holds or changes one."""

import logging
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from api.access.tokens import new_secret
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer

log = logging.getLogger(__name__)

ALREADY_EXISTS = 409


async def create_missing(
    api: ApiServer, namespace: str, keys: Iterable[tuple[str, str]], labels: Mapping[str, str]
) -> None:
    """Each of `keys` is a Secret's name and its one key. It needs no right to read or change a Secret."""
    async with api:
        for name, key in keys:
            secret = {"metadata": {"name": name, "labels": labels}, "stringData": {key: new_secret()}}
            try:
                await api.post(f"/api/v1/namespaces/{quote(namespace, safe='')}/secrets", secret)
                log.info("Made the Secret %s.", name)
            except ApiError as error:
                if error.status != ALREADY_EXISTS:
                    raise
                log.info("Kept the Secret %s.", name)
