# record: only read the cluster. guard: also filter and bind pods for kube-scheduler.
mode: record

# Evict the pods of allocations that the ledger has as `releasing`.
evict: false

# The ledger that the watcher and the agents record in. With `server.enabled`, leave `url` and `tokenSecret` as they
# are: they then stand for this release's replicas and its own tokens.
ledger:
  url: http://gpu-ledger:8470  # one replica, or several with commas
  cluster: default
  tokenSecret: ledger-token  # a Secret whose key `token` has a token of the scheduler role
  caSecret: ""  # a Secret whose key `ca.crt` has the authority of an https ledger
  # Send the pod's service account token, for this audience, in place of a Secret's. The ledger needs a rule for it.
  serviceAccountAudience: ""

# Listen on IPv6, for a cluster whose pods' first address is one.
ipv6: false

image:
  repository: gpu-ledger
  tag: ""  # the chart's appVersion if empty
  digest: ""  # sha256:..., which then decides, whatever the tag
  pullPolicy: IfNotPresent
imagePullSecrets: []

podLabels: {}  # for every pod
# Each key takes the place of the chart's own, in every pod and every container but the agent's.
podSecurityContext: {}
securityContext: {}
# Name no user or group, for a platform that assigns them, as OpenShift does.
assignedUserIds: false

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

# The ledger itself. Without it, the chart only records into one that runs elsewhere.
server:
  enabled: false
  replicas: 3
  port: 8470

  postgres:
    secret: ""  # a Secret with a postgresql:// URL
    key: uri
    # With a URL of the tables' owner here, only the migration and the archiver use that, and the role in `secret`
    # is granted no more than a replica needs.
    ownerSecret: ""
    ownerKey: uri
    caSecret: ""  # a Secret whose key `ca.crt` has Postgres's authority. It turns on sslmode=verify-full
    # NOT FOR PRODUCTION: in place of `secret`, one Postgres with no standby, no backup and no TLS.
    trial: false
    trialImage: docker.io/library/postgres:17
    trialStorage: 10Gi  # this and the class cannot be changed by an upgrade
    trialStorageClass: ""  # the cluster's default if empty

  # A Secret with `tls.crt`, `tls.key` and `ca.crt`, for the name RELEASE-server.NAMESPACE.svc.
  tlsSecret: ""
  # Where browsers reach the ledger. From `ingress` if empty, and then plain http unless that has a `tlsSecret`.
  publicUrl: ""

  oidc:
    issuer: ""  # signs people in
    audience: gpu-ledger
    clientId: ""  # the audience if empty
    clientSecret: ""  # a Secret whose key `client-secret` has it, if the client has one
    scopes: []
    caSecret: ""  # a Secret whose key `ca.crt` has the issuer's authority, if the system's lack it
    # This cluster's issuer: `kubectl get --raw /.well-known/openid-configuration`. With it, the watcher and the agents
    # send their service account tokens, and have no Secret.
    serviceAccountIssuer: ""

  service:
    type: ClusterIP
    annotations: {}
  ingress:
    enabled: false
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}
  # These two need the Prometheus Operator. `labels` are what your Prometheus selects such objects by.
  serviceMonitor:
    enabled: false
    interval: 15s
    labels: {}
  alerts:
    enabled: false
    labels: {}

  # Replicas read the archive as soon as it has a place: `bucket` or `claim`.
  archive:
    bucket: ""  # s3://BUCKET/PREFIX
    claim: ""  # a ReadWriteMany PersistentVolumeClaim
    envSecret: ""  # a Secret of AWS_* variables
    readerEnvSecret: ""  # one for the replicas, which only list and read. `envSecret` if empty
    schedule: ""  # such as "0 3 * * 0", in UTC. Nothing is archived if empty
    before: 90 days ago
    clusters: []  # ledger.cluster if empty
    serviceAccountAnnotations: {}
    resources:
      requests: {cpu: 100m, memory: 512Mi}

  env: []  # for replicas, migration and archiver, such as {name: GPULEDGER_LEASE_SECONDS, value: "10"}
  serviceAccountAnnotations: {}
  resources:
    requests: {cpu: 500m, memory: 1Gi}
  podAnnotations: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}  # if empty, replicas avoid each other's nodes
  spreadOver: [topology.kubernetes.io/zone]  # labels of nodes to spread evenly over, where there is room

# The rest is for the watcher's pods.
resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 1Gi}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
