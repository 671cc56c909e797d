"""The card of a MIG instance. Since driver 470 its id does not tell, and only `nvidia-smi` on the node does."""

import asyncio
import logging
import shutil
import time

from gpuledger.errors import BadInput
from gpuledger.sources.hosts import driver
from gpuledger.sources.kubernetes import identities
from gpuledger.sources.kubernetes.agent.pod_resources import Reading

log = logging.getLogger(__name__)

# A driver in trouble may take a minute to fail, and no pod is recorded meanwhile.
RETRY_SECONDS = 300


class MigCards:
    def __init__(self) -> None:
        self._asked: set[str] = set()
        self._cards: dict[str, str] = {}
        self._not_before = 0.0

    async def of(self, reading: Reading) -> dict[str, str]:
        """By instance. It asks only when there is a new one, and knows none where the program is missing."""
        listed = (id for ids in (reading.allocatable, *reading.pods.values()) for some in ids.values() for id in some)
        instances = {identities.card_of(id) for id in listed if id.startswith("MIG-") and "/" not in id}
        if not instances <= self._asked and time.monotonic() >= self._not_before and shutil.which("nvidia-smi"):
            try:
                survey = await asyncio.to_thread(driver.survey)
                self._cards = {one.id: one.parent for one in survey.devices if one.parent}
                self._asked = instances
            except BadInput as error:
                log.warning("Cannot tell the cards of the MIG instances: %s", error)
                self._not_before = time.monotonic() + RETRY_SECONDS
        return self._cards
