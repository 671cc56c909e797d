{{- define "gpu-ledger.name" -}}
{{ printf "%s-kubernetes" .Release.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* Cluster-wide objects carry the namespace too, so that two releases of one name do not collide. */}}
{{- define "gpu-ledger.clusterName" -}}
{{ .Release.Namespace }}:{{ include "gpu-ledger.name" . }}
{{- end }}

{{- define "gpu-ledger.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "gpu-ledger.labels" -}}
{{ include "gpu-ledger.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "gpu-ledger.subjects" -}}
subjects:
  - kind: ServiceAccount
    name: {{ include "gpu-ledger.name" . }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}

{{- define "gpu-ledger.confinement" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Another name, so that neither the Deployment nor its Service selects the agents. */}}
{{- define "gpu-ledger.agentSelector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}-agent
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "gpu-ledger.agentLabels" -}}
{{ include "gpu-ledger.agentSelector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The variables that lead to the ledger, from the `ledger` values. `secret` may name another token's Secret. */}}
{{- define "gpu-ledger.connection" -}}
- {name: GPULEDGER_URL, value: {{ .url | quote }}}
- {name: GPULEDGER_CLUSTER, value: {{ .cluster | quote }}}
- name: GPULEDGER_TOKEN
  valueFrom:
    secretKeyRef: {name: {{ .secret | default .tokenSecret | quote }}, key: token}
{{- if .caSecret }}
- {name: GPULEDGER_CA_CERT, value: /etc/gpuledger/ledger/ca.crt}
{{- end }}
{{- end }}
