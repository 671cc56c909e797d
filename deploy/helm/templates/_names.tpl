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

{{/* Every other part has another name, so that neither the watcher's Deployment nor its Service selects its pods.
These take a list of the chart's context and the part. */}}
{{- define "gpu-ledger.partSelector" -}}
{{- $ := first . -}}
app.kubernetes.io/name: {{ $.Chart.Name }}-{{ last . }}
app.kubernetes.io/instance: {{ $.Release.Name | quote }}
{{- end }}

{{- define "gpu-ledger.partLabels" -}}
{{- $ := first . -}}
{{ include "gpu-ledger.partSelector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end }}

{{/* The name, namespace and labels of a part's objects. */}}
{{- define "gpu-ledger.partMetadata" -}}
{{- $ := first . -}}
name: {{ $.Release.Name }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels: {{- include "gpu-ledger.partLabels" . | nindent 2 }}
{{- end }}

{{- define "gpu-ledger.image" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
command: [gpuledger]
{{- end }}

{{- define "gpu-ledger.anyAddress" -}}
{{ if .Values.ipv6 }}::{{ else }}0.0.0.0{{ end }}
{{- end }}

{{/* A map of labels or annotations. `--set` makes a boolean of `true`, and their values are strings. */}}
{{- define "gpu-ledger.strings" -}}
{{- $strings := dict }}
{{- range $key, $value := . }}{{ $_ := set $strings $key (toString $value) }}{{ end }}
{{- toJson $strings }}
{{- end }}
