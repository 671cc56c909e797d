{{- if and (eq .Values.mode "guard") .Values.guard.scheduler.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
data:
  scheduler.yaml: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection:
      leaderElect: true
      resourceName: {{ include "gpu-ledger.name" . }}
      resourceNamespace: {{ .Release.Namespace | quote }}
    profiles:
      - schedulerName: {{ .Values.guard.scheduler.name | quote }}
    extenders:
      - urlPrefix: http://127.0.0.1:{{ .Values.guard.port }}
        filterVerb: filter
        prioritizeVerb: prioritize
        bindVerb: bind
        weight: 5
        nodeCacheCapable: true
        httpTimeout: 10s
        managedResources:
          {{- range .Values.guard.resources }}
          - {name: {{ . | quote }}}
          {{- end }}
          - {name: gpuledger.io/gpu-count, ignoredByScheduler: true}
          - {name: gpuledger.io/gpu-milli, ignoredByScheduler: true}
          - {name: gpuledger.io/gpu-memory-mib, ignoredByScheduler: true}
{{- range list "kube-scheduler" "volume-scheduler" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "gpu-ledger.clusterName" $ }}:{{ . }}
  labels: {{- include "gpu-ledger.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:{{ . }}"}
{{ include "gpu-ledger.subjects" $ }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ include "gpu-ledger.name" . }}]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "gpu-ledger.name" . }}}
{{ include "gpu-ledger.subjects" . }}
{{- end }}
