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

{{/* A container's `securityContext`. The agent, which must be root, passes no values. */}}
{{- define "gpu-ledger.confinement" -}}
{{- $own := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) }}
{{- range $key, $value := (.Values).securityContext }}{{ $_ := set $own $key $value }}{{ end -}}
securityContext: {{ toJson $own }}
{{- end }}

{{/* A pod's. Takes a list of the chart's context and a map with its user and groups. */}}
{{- define "gpu-ledger.podSecurity" -}}
{{- $ := first . }}
{{- $own := merge (dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault")) (last .) }}
{{- if $.Values.assignedUserIds }}{{ $own = omit $own "runAsUser" "runAsGroup" "fsGroup" }}{{ end }}
{{- range $key, $value := $.Values.podSecurityContext }}{{ $_ := set $own $key $value }}{{ end -}}
securityContext: {{ toJson $own }}
{{- end }}

{{/* Takes a list of the chart's context and the pod's own labels, in YAML. Those win, since selectors need them. */}}
{{- define "gpu-ledger.podLabels" -}}
labels: {{ include "gpu-ledger.strings" (merge (fromYaml (last .)) ((first .).Values.podLabels | default dict)) }}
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
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}{{ with .Values.image.digest }}@{{ . }}{{ end }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
command: [gpuledger]
{{- end }}

{{- define "gpu-ledger.anyAddress" -}}
{{ if .Values.ipv6 }}::{{ else }}0.0.0.0{{ end }}
{{- end }}

{{/* A map of labels or annotations. `--set` makes a boolean of `true`, and their values are strings. */}}
{{- define "gpu-ledger.strings" -}}
{{- $strings := dict }}
{{- range $key, $value := . }}
  {{- /* `toString` would give a long number an exponent. */}}
  {{- if not (kindIs "invalid" $value) }}{{ $_ := set $strings $key (ternary $value (toJson $value) (kindIs "string" $value)) }}{{ end }}
{{- end }}
{{- toJson $strings }}
{{- end }}
