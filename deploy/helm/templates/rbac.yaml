apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "gpu-ledger.clusterName" . }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [get, list, watch]}
  - {apiGroups: [resource.k8s.io], resources: [resourceclaims], verbs: [get, list, watch]}
  - {apiGroups: [resource.k8s.io], resources: [resourceslices], verbs: [list, watch]}
  - {apiGroups: [scheduling.koordinator.sh], resources: [devices], verbs: [list, watch]}
  - {apiGroups: [scheduling.koordinator.sh], resources: [reservations], verbs: [get, list, watch]}
  - {apiGroups: [scheduling.volcano.sh], resources: [podgroups, queues], verbs: [list, watch]}
  - {apiGroups: [scheduling.sigs.k8s.io], resources: [elasticquotas], verbs: [list, watch]}
  - {apiGroups: [kueue.x-k8s.io], resources: [clusterqueues, localqueues], verbs: [list, watch]}
  - {apiGroups: [""], resources: [resourcequotas], verbs: [list, watch]}
  {{- if .Values.evict }}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  {{- end }}
  {{- if eq .Values.mode "guard" }}
  - {apiGroups: [""], resources: [pods/binding], verbs: [create]}
  # For the annotations that wake a waiting pod and fence off a bind of unknown outcome.
  - {apiGroups: [""], resources: [pods], verbs: [patch]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "gpu-ledger.clusterName" . }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "gpu-ledger.clusterName" . }}
{{ include "gpu-ledger.subjects" . }}
