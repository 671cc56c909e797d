"""The parts of Kubernetes objects that matter here. Decoding skips the rest, which keeps large lists cheap."""

from datetime import datetime
from typing import Any

from msgspec import Struct, field

Quantity = str | int | float


class Part(Struct, rename="camel", kw_only=True, gc=False):
    pass


class Metadata(Part):
    name: str = ""
    namespace: str = ""
    uid: str = ""
    resource_version: str = ""
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    creation_timestamp: datetime | None = None
    deletion_timestamp: datetime | None = None
    deletion_grace_period_seconds: int = 0


class Object(Part):
    metadata: Metadata


class Condition(Part):
    type: str = ""
    status: str = ""
    reason: str = ""
    message: str = ""
    last_transition_time: datetime | None = None


class Requirements(Part):
    requests: dict[str, Quantity] = {}
    limits: dict[str, Quantity] = {}


class Container(Part):
    name: str = ""
    resources: Requirements | None = None
    restart_policy: str = ""


class ClaimName(Part):
    resource_claim_name: str | None = None


class PodSpec(Part):
    node_name: str = ""
    scheduler_name: str = ""
    containers: list[Container] = []
    init_containers: list[Container] = []
    resources: Requirements | None = None
    overhead: dict[str, Quantity] = {}
    resource_claims: list[ClaimName] = []
    scheduling_gates: list[Part] = []


class ResourceHealth(Part, rename={"id": "resourceID"}):
    id: str = ""
    health: str = ""


class ResourceStatus(Part):
    name: str = ""
    resources: list[ResourceHealth] = []


class Terminated(Part):
    started_at: datetime | None = None
    finished_at: datetime | None = None
    exit_code: int = 0


class ContainerState(Part):
    running: Part | None = None
    terminated: Terminated | None = None


class ContainerStatus(Part):
    name: str = ""
    state: ContainerState | None = None
    last_state: ContainerState | None = None
    restart_count: int = 0
    allocated_resources_status: list[ResourceStatus] = []


class RequestMapping(Part):
    resource_name: str = ""


class ExtendedClaim(Part):
    """The claim that the scheduler made for resources which a DRA driver serves."""

    request_mappings: list[RequestMapping] = []


class PodStatus(Part):
    phase: str = "Pending"
    reason: str = ""
    message: str = ""
    conditions: list[Condition] = []
    container_statuses: list[ContainerStatus] = []
    init_container_statuses: list[ContainerStatus] = []
    resource_claim_statuses: list[ClaimName] = []
    extended_resource_claim_status: ExtendedClaim | None = None


class Pod(Object):
    spec: PodSpec
    status: PodStatus = field(default_factory=PodStatus)


class NodeSpec(Part):
    unschedulable: bool = False


class NodeStatus(Part):
    capacity: dict[str, Quantity] = {}
    allocatable: dict[str, Quantity] = {}
    conditions: list[Condition] = []


class Node(Object):
    spec: NodeSpec = field(default_factory=NodeSpec)
    status: NodeStatus = field(default_factory=NodeStatus)


class Custom(Object):
    """An object that only its own format module looks into."""

    spec: Any = None
    status: Any = None
