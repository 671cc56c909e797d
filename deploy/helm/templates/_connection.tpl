{{/*
How the watcher or the agents reach the ledger, as JSON. Takes a list of the chart's context and `watcher` or `agent`.
It has either `secret` or `audience`. `own` says that this release lets that token in.

`helm upgrade --reuse-values` leaves out the values that an earlier chart lacked, so `server` may be missing.
*/}}
{{- define "gpu-ledger.connection" -}}
{{- $ := first . }}
{{- $part := last . }}
{{- include "gpu-ledger.checks" $ }}
{{- $ledger := $.Values.ledger }}
{{- $to := dict "url" $ledger.url "cluster" $ledger.cluster "caSecret" $ledger.caSecret }}
{{- $named := ternary "" $ledger.tokenSecret (eq $ledger.tokenSecret "ledger-token") }}
{{- $audience := $ledger.serviceAccountAudience }}
{{- if and (eq $part "agent") $.Values.agent.tokenSecret }}
  {{- $named = $.Values.agent.tokenSecret }}
  {{- $audience = "" }}
{{- end }}
{{- $secret := $named | default $ledger.tokenSecret }}
{{- if and ($.Values.server).enabled (eq $ledger.url "http://gpu-ledger:8470") }}
  {{- $_ := set $to "url" (include "gpu-ledger.serverUrl" $) }}
  {{- $_ := set $to "caSecret" ($ledger.caSecret | default $.Values.server.tlsSecret) }}
  {{- $_ := set $to "own" (not $named) }}
  {{- if and $to.own $.Values.server.oidc.serviceAccountIssuer }}
    {{- $audience = include "gpu-ledger.serviceAccountAudience" $ }}
  {{- else if $to.own }}
    {{- /* A token is limited to its cluster, so another cluster takes another Secret. */}}
    {{- $secret = printf "%s-%s-token-%s" $.Release.Name $part (include "gpu-ledger.clusterSuffix" $ledger.cluster) }}
  {{- end }}
{{- end }}
{{- toJson (merge $to (ternary (dict "secret" $secret) (dict "audience" $audience) (not $audience))) }}
{{- end }}

{{/* These three take that JSON, parsed. */}}
{{- define "gpu-ledger.connectionEnv" -}}
- {name: GPULEDGER_URL, value: {{ .url | quote }}}
- {name: GPULEDGER_CLUSTER, value: {{ .cluster | quote }}}
{{- if .audience }}
- {name: GPULEDGER_TOKEN_FILE, value: /var/run/secrets/gpuledger/token}
{{- else }}
- name: GPULEDGER_TOKEN
  valueFrom:
    secretKeyRef: {name: {{ .secret | quote }}, key: token}
{{- end }}
{{- if .caSecret }}
- {name: GPULEDGER_CA_CERT, value: /etc/gpuledger/ledger/ca.crt}
{{- end }}
{{- end }}

{{- define "gpu-ledger.connectionMounts" -}}
{{- if .caSecret }}
- {name: ledger-ca, mountPath: /etc/gpuledger/ledger, readOnly: true}
{{- end }}
{{- if .audience }}
- {name: ledger-token, mountPath: /var/run/secrets/gpuledger, readOnly: true}
{{- end }}
{{- end }}

{{- define "gpu-ledger.connectionVolumes" -}}
{{- if .caSecret }}
- name: ledger-ca
  secret:
    secretName: {{ .caSecret | quote }}
    {{- if hasKey . "own" }}
    {{- /* It may be the replicas' Secret, which has their key too. */}}
    items: [{key: ca.crt, path: ca.crt}]
    {{- end }}
{{- end }}
{{- with .audience }}
- name: ledger-token
  projected:
    sources:
      - serviceAccountToken: {path: token, audience: {{ . | quote }}, expirationSeconds: 3600}
{{- end }}
{{- end }}
