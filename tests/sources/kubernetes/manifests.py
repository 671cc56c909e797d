"""Kubernetes objects, with only what a test cares about left to say."""


def node(name, gpus=0, labels=None, annotations=None, capacity=None):
    amounts = {"cpu": "64", "memory": "512Gi", "pods": "250"} | ({"nvidia.com/gpu": str(gpus)} if gpus else {})
    amounts |= capacity or {}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": labels or {}, "annotations": annotations or {}},
        "status": {"capacity": amounts, "allocatable": amounts, "conditions": [{"type": "Ready", "status": "True"}]},
    }


def pod(name, gpus=0, node=None, labels=None, annotations=None, limits=None, scheduler="elsewhere", **spec):
    amounts = ({"nvidia.com/gpu": gpus} if gpus else {}) | (limits or {})
    container = {"name": "main", "image": "work", "resources": {"limits": {k: str(v) for k, v in amounts.items()}}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "default", "labels": labels or {}, "annotations": annotations or {}},
        "spec": {"containers": [container], "schedulerName": scheduler} | ({"nodeName": node} if node else {}) | spec,
    }


def guarded(name, milli=None, gpus=0, **options):
    """A pod for the guarded scheduler. Nothing but the ledger counts its `milli`."""
    limits = {"gpuledger.io/gpu-milli": milli} if milli else {}
    return pod(name, gpus, limits=limits | options.pop("limits", {}), scheduler="gpuledger", **options)


def container_status(**fields):
    return {"name": "main", "image": "work", "imageID": "", "ready": False, "restartCount": 0} | fields


def reported(*devices, health="Healthy"):
    """The container statuses of a pod whose kubelet has named its devices."""
    resources = [{"resourceID": device, "health": health} for device in devices]
    return [container_status(allocatedResourcesStatus=[{"name": "nvidia.com/gpu", "resources": resources}])]


def definition(group, version, kind, scope):
    plural, schema = f"{kind.lower()}s", {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}", "annotations": {"api-approved.kubernetes.io": "unapproved, a test"}},
        "spec": {
            "group": group,
            "scope": scope,
            "names": {"plural": plural, "kind": kind},
            "versions": [{"name": version, "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}],
        },
    }


def pod_group(name, queue, members):
    return {
        "apiVersion": "scheduling.volcano.sh/v1beta1",
        "kind": "PodGroup",
        "metadata": {"name": name, "namespace": "default"},
        "spec": {"queue": queue, "minMember": members},
    }


def resource_slice(node, devices, generation=1, name=None):
    pool = {"name": node, "generation": generation, "resourceSliceCount": 1}
    return {
        "apiVersion": "resource.k8s.io/v1",
        "kind": "ResourceSlice",
        "metadata": {"name": name or node},
        "spec": {
            "driver": "gpu.nvidia.com",
            "nodeName": node,
            "pool": pool,
            "devices": [
                {
                    "name": device,
                    "attributes": {key: {"string": value} for key, value in attributes.items()},
                    "capacity": {"memory": {"value": "24000Mi"}},
                }
                for device, attributes in devices.items()
            ],
        },
    }


def claim(name):
    return {
        "apiVersion": "resource.k8s.io/v1",
        "kind": "ResourceClaim",
        "metadata": {"name": name, "namespace": "default"},
        "spec": {"devices": {"requests": [{"name": "g", "exactly": {"deviceClassName": "gpu.nvidia.com"}}]}},
    }


def allocation(node, device, **fields):
    return {
        "devices": {"results": [{"request": "g", "driver": "gpu.nvidia.com", "pool": node, "device": device} | fields]}
    }


def failing_binds(expression):
    """A policy, and its binding, under which the API server refuses each Binding for which `expression` holds."""
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods/binding"]}
    common = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"name": "failing-binds"}}
    checks = [{"expression": f"!({expression})", "message": "refused on purpose"}]
    policy = {"matchConstraints": {"resourceRules": [rule]}, "validations": checks}
    binding = {"policyName": "failing-binds", "validationActions": ["Deny"]}
    return [
        common | {"kind": "ValidatingAdmissionPolicy", "spec": policy},
        common | {"kind": "ValidatingAdmissionPolicyBinding", "spec": binding},
    ]
