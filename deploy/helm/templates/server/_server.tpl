{{- define "gpu-ledger.serverHost" -}}
{{ .Release.Name }}-server.{{ .Release.Namespace }}.svc
{{- end }}

{{- define "gpu-ledger.scheme" -}}
{{ if .Values.server.tlsSecret }}https{{ else }}http{{ end }}
{{- end }}

{{- define "gpu-ledger.serverUrl" -}}
{{ include "gpu-ledger.scheme" . }}://{{ include "gpu-ledger.serverHost" . }}:{{ .Values.server.port }}
{{- end }}

{{- define "gpu-ledger.publicUrl" -}}
{{- with .Values.server }}
{{- if .publicUrl }}{{ .publicUrl }}
{{- else if .ingress.enabled }}http{{ if .ingress.tlsSecret }}s{{ end }}://{{ .ingress.host }}
{{- end }}
{{- end }}
{{- end }}

{{- define "gpu-ledger.serviceAccountAudience" -}}
{{ .Values.ledger.serviceAccountAudience | default (include "gpu-ledger.serverHost" .) }}
{{- end }}

{{/* A ledger's cluster, as part of an object's name. Its id may be longer, and have other characters. */}}
{{- define "gpu-ledger.clusterSuffix" -}}
{{ if regexMatch "^[a-z0-9]([a-z0-9-]{0,14}[a-z0-9])?$" . }}{{ . }}{{ else }}{{ sha256sum . | trunc 10 }}{{ end }}
{{- end }}

{{/*
The tokens that this release lets in, as a JSON list. Each has `token`, a body of POST /v1/tokens. All but the rules
for service accounts have `secret`, the name of a Secret, and `variable`, by which the migration gets its value.
*/}}
{{- define "gpu-ledger.tokens" -}}
{{- $tokens := list (dict "variable" "ADMIN_TOKEN" "secret" (print .Release.Name "-admin-token") "token" (dict "name" "admin" "role" "admin")) }}
{{- if .Values.server.serviceMonitor.enabled }}
  {{- $token := dict "name" "prometheus" "role" "reader" }}
  {{- $tokens = append $tokens (dict "variable" "PROMETHEUS_TOKEN" "secret" (print .Release.Name "-prometheus-token") "token" $token) }}
{{- end }}
{{- $accounts := dict "watcher" (include "gpu-ledger.name" .) }}
{{- if (.Values.agent).enabled }}{{ $_ := set $accounts "agent" (print .Release.Name "-agent") }}{{ end }}
{{- range $part, $account := $accounts }}
  {{- $connection := include "gpu-ledger.connection" (list $ $part) | fromJson }}
  {{- $token := dict "name" (print "kubernetes-" $part) "role" "scheduler" "cluster" $connection.cluster }}
  {{- if and $connection.own $connection.audience }}
    {{- $claims := dict "sub" (printf "system:serviceaccount:%s:%s" $.Release.Namespace $account) }}
    {{- /* Not the name of the token that it replaces, which is revoked by that name. */}}
    {{- $_ := set $token "name" (print $token.name "-account") }}
    {{- $rule := dict "oidc_issuer" $.Values.server.oidc.serviceAccountIssuer "oidc_claims" $claims }}
    {{- $tokens = append $tokens (dict "token" (merge $token $rule)) }}
  {{- else if $connection.own }}
    {{- $tokens = append $tokens (dict "variable" (print (upper $part) "_TOKEN") "secret" $connection.secret "token" $token) }}
  {{- end }}
{{- end }}
{{- toJson $tokens }}
{{- end }}

{{/* A StatefulSet's name must leave room for a hash in its pods' labels. */}}
{{- define "gpu-ledger.trialName" -}}
{{ .Release.Name | trunc 37 | trimSuffix "-" }}-trial-postgres
{{- end }}

{{/*
The variables of a container that reaches Postgres. Takes a list of the chart's context, and then `replica`, `owner` or
both, for the URLs that it gets.
*/}}
{{- define "gpu-ledger.databaseEnv" -}}
{{- $ := first . }}
{{- $postgres := $.Values.server.postgres }}
{{- range rest . }}
- name: {{ ternary "GPULEDGER_OWNER_DATABASE_URL" "GPULEDGER_DATABASE_URL" (eq . "owner") }}
  {{- if $postgres.trial }}
  value: postgresql://gpuledger@{{ include "gpu-ledger.trialName" $ }}.{{ $.Release.Namespace }}.svc:5432/postgres
  {{- else if and (eq . "owner") $postgres.ownerSecret }}
  valueFrom:
    secretKeyRef: {name: {{ $postgres.ownerSecret | quote }}, key: {{ $postgres.ownerKey | quote }}}
  {{- else }}
  valueFrom:
    secretKeyRef: {name: {{ $postgres.secret | quote }}, key: {{ $postgres.key | quote }}}
  {{- end }}
{{- end }}
{{- if $postgres.trial }}
- name: PGPASSWORD
  valueFrom:
    secretKeyRef: {name: {{ include "gpu-ledger.trialName" $ }}, key: password}
{{- end }}
{{- if $postgres.caSecret }}
- {name: PGSSLMODE, value: verify-full}
- {name: PGSSLROOTCERT, value: /etc/gpuledger/postgres/ca.crt}
{{- end }}
{{- range $.Values.server.env }}
- {{ toJson . }}
{{- end }}
{{- end }}

{{/* What every container that reaches Postgres mounts, and the volumes for that and for the archive. */}}
{{- define "gpu-ledger.databaseMounts" -}}
- {name: tmp, mountPath: /tmp}
{{- if .Values.server.postgres.caSecret }}
- {name: postgres-ca, mountPath: /etc/gpuledger/postgres, readOnly: true}
{{- end }}
{{- end }}

{{- define "gpu-ledger.storageVolumes" -}}
- {name: tmp, emptyDir: {}}
{{- with .Values.server.postgres.caSecret }}
- name: postgres-ca
  secret: {secretName: {{ . | quote }}, items: [{key: ca.crt, path: ca.crt}]}
{{- end }}
{{- with .Values.server.archive.claim }}
- {name: archive, persistentVolumeClaim: {claimName: {{ . | quote }}}}
{{- end }}
{{- end }}

{{- define "gpu-ledger.archivePlace" -}}
{{ if .Values.server.archive.claim }}/var/lib/gpuledger/archive{{ else }}{{ .Values.server.archive.bucket }}{{ end }}
{{- end }}

{{/* What the pods under `server` have in common. Takes a list of the chart's context and the id of their user. */}}
{{- define "gpu-ledger.serverPod" -}}
{{- $ := first . -}}
enableServiceLinks: false
priorityClassName: {{ $.Values.server.priorityClassName | quote }}
imagePullSecrets: {{ toJson $.Values.imagePullSecrets }}
nodeSelector: {{ include "gpu-ledger.strings" $.Values.server.nodeSelector }}
tolerations: {{ toJson $.Values.server.tolerations }}
{{- $own := dict "runAsUser" (last .) "runAsGroup" (last .) "fsGroup" (last .) "fsGroupChangePolicy" "OnRootMismatch" }}
{{ include "gpu-ledger.podSecurity" (list $ $own) }}
{{- end }}
