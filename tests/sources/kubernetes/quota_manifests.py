"""The objects that limit queues."""


def _object(version, kind, name, spec, **metadata):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name} | metadata, "spec": spec}


def volcano_queue(name, **spec):
    return _object("scheduling.volcano.sh/v1beta1", "Queue", name, spec)


def elastic_quota(name, namespace="default", parent=None, annotations=None, **spec):
    labels = {"quota.scheduling.koordinator.sh/parent": parent} if parent else {}
    metadata = {"namespace": namespace, "labels": labels, "annotations": annotations or {}}
    return _object("scheduling.sigs.k8s.io/v1alpha1", "ElasticQuota", name, spec, **metadata)


def cluster_queue(name, *flavors, version="v1beta2", **spec):
    """Each flavor is its quota of `nvidia.com/gpu`."""
    listed = [{"name": f"f{n}", "resources": [{"name": "nvidia.com/gpu"} | one]} for n, one in enumerate(flavors)]
    groups = [{"coveredResources": ["nvidia.com/gpu"], "flavors": listed}]
    return _object(f"kueue.x-k8s.io/{version}", "ClusterQueue", name, {"resourceGroups": groups} | spec)


def local_queue(name, above):
    return _object("kueue.x-k8s.io/v1beta2", "LocalQueue", name, {"clusterQueue": above}, namespace="default")


def resource_quota(hard, name="quota", **spec):
    return _object("v1", "ResourceQuota", name, {"hard": hard} | spec, namespace="default")
