# record: only read the cluster. guard: also filter and bind pods for kube-scheduler.
mode: record

# Evict the pods of allocations that the ledger has as `releasing`.
evict: false

# The ledger runs apart from this chart.
ledger:
  url: http://gpu-ledger:8470  # one replica, or several with commas
  cluster: default
  tokenSecret: ledger-token  # a Secret whose key `token` has a token of the scheduler role
  caSecret: ""  # a Secret whose key `ca.crt` has the authority of an https ledger

image:
  repository: gpu-ledger
  tag: ""  # the chart's appVersion if empty
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Copies need no election. With two, recording goes on while one is moved.
replicas: 1
endApplicationsAfterSeconds: 300
metricsPort: 8472

guard:
  port: 8471
  # A pod that asks for one of these goes through the ledger, as does one that asks for a gpuledger.io/ share.
  # Add any nvidia.com/mig-* and *.shared names that the cluster uses.
  resources:
    - nvidia.com/gpu
    - amd.com/gpu
  # A stock kube-scheduler beside the extender, for pods with this `schedulerName`. They talk over loopback.
  scheduler:
    enabled: true
    name: gpuledger
    image: ""  # registry.k8s.io/kube-scheduler at the cluster's version if empty
    resources:
      requests: {cpu: 100m, memory: 256Mi}
  # Without that scheduler, the extender gets a Service for your own. It then needs a Secret with `tls.crt`,
  # `tls.key` and `ca.crt`, the authority of the scheduler's client certificate.
  tlsSecret: ""

# On each node, asks the kubelet which cards each pod was given. Without it they are a guess.
# It mounts a folder of the host, so its namespace must allow the `privileged` Pod Security level.
agent:
  enabled: false
  socketDirectory: /var/lib/kubelet/pod-resources
  tokenSecret: ""  # ledger.tokenSecret if empty
  # With the NVIDIA runtime's class, it gets nvidia-smi, which tells the card of each MIG instance.
  runtimeClassName: ""
  resources:
    requests: {cpu: 10m, memory: 80Mi}
    limits: {memory: 160Mi}
  priorityClassName: ""
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: [{operator: Exists}]
  affinity: {}

resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 1Gi}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
