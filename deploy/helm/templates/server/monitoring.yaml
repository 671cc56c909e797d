{{- if (.Values.server).enabled }}
{{- include "gpu-ledger.checks" . }}
{{- $part := list . "server" }}
{{- $server := .Values.server }}
{{- $labels := include "gpu-ledger.partLabels" $part | fromYaml }}
{{- if $server.serviceMonitor.enabled }}
{{- $monitorLabels := include "gpu-ledger.strings" (merge (dict) $server.serviceMonitor.labels $labels) }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Release.Name }}-server
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ $monitorLabels }}
spec:
  # The alert for a replica that is down finds it by this job, whatever the release is called.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 6 }}
  endpoints:
    - port: {{ include "gpu-ledger.scheme" . }}
      scheme: {{ include "gpu-ledger.scheme" . }}
      interval: {{ $server.serviceMonitor.interval }}
      authorization:
        credentials: {name: {{ .Release.Name }}-prometheus-token, key: token}
      {{- with $server.tlsSecret }}
      tlsConfig:
        serverName: {{ include "gpu-ledger.serverHost" $ }}
        ca:
          secret: {name: {{ . | quote }}, key: ca.crt}
      {{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ $monitorLabels }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/instance: {{ .Release.Name | quote }}}
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [{{ .Chart.Name }}, {{ .Chart.Name }}-agent]}
  podMetricsEndpoints:
    - port: metrics
      interval: {{ $server.serviceMonitor.interval }}
      # A job by which the watcher and the agents are not taken for replicas.
      relabelings:
        - {action: replace, targetLabel: job, replacement: ledger-kubernetes}
{{- end }}
{{- if $server.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ .Release.Name }}-server
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ include "gpu-ledger.strings" (merge (dict) $server.alerts.labels $labels) }}
spec:
  {{- $rules := .Files.Get "files/alerts.yml" | fromYaml }}
  groups: {{- required "files/alerts.yml must be a link to deploy/prometheus/alerts.yml" $rules.groups | toYaml | nindent 4 }}
{{- end }}
{{- end }}
