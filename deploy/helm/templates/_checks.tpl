{{/* What the schema cannot say in plain words. */}}
{{- define "gpu-ledger.checks" -}}
{{- $server := .Values.server | default dict }}
{{- $agent := .Values.agent | default dict }}
{{- if or (and $server.enabled (not (and $server.port $server.oidc))) (and $agent.enabled (not $agent.socketDirectory)) }}
  {{- fail "The chart's defaults are missing, as after --reuse-values from an earlier chart. Use --reset-then-reuse-values." }}
{{- end }}
{{- if $server.enabled }}
  {{- with $server.postgres }}
    {{- if not (or .secret .trial) }}
      {{- fail "The ledger needs Postgres: name a Secret with its URL in server.postgres.secret, or set server.postgres.trial=true to try it out." }}
    {{- else if and .trial (or .secret .ownerSecret .caSecret) }}
      {{- fail "server.postgres.trial brings its own Postgres, so it goes with none of server.postgres.secret, ownerSecret and caSecret." }}
    {{- end }}
  {{- end }}
  {{- if and $server.ingress.enabled (not $server.ingress.host) }}
    {{- fail "server.ingress.enabled needs server.ingress.host." }}
  {{- end }}
  {{- with $server.archive }}
    {{- if and .bucket .claim }}
      {{- fail "An archive has one place: set server.archive.bucket or server.archive.claim, not both." }}
    {{- else if and .schedule (not (or .bucket .claim)) }}
      {{- fail "server.archive.schedule needs server.archive.bucket or server.archive.claim." }}
    {{- end }}
  {{- end }}
  {{- with $server.oidc }}
    {{- if and (not .issuer) (or .clientId .clientSecret .scopes) }}
      {{- fail "server.oidc.clientId, clientSecret and scopes need server.oidc.issuer." }}
    {{- else if and .caSecret (not (or .issuer .serviceAccountIssuer)) }}
      {{- fail "server.oidc.caSecret needs server.oidc.issuer or serviceAccountIssuer." }}
    {{- else if and .issuer (eq .issuer .serviceAccountIssuer) }}
      {{- fail "server.oidc.issuer and serviceAccountIssuer must differ. For pods alone, leave the first empty." }}
    {{- end }}
  {{- end }}
  {{- if and .Values.ledger.serviceAccountAudience (not $server.oidc.serviceAccountIssuer) (eq .Values.ledger.url "http://gpu-ledger:8470") }}
    {{- fail "The replicas take service account tokens only with server.oidc.serviceAccountIssuer, which ledger.serviceAccountAudience needs." }}
  {{- end }}
{{- else }}
  {{- if or ($server.postgres).secret ($server.postgres).trial ($server.ingress).enabled ($server.serviceMonitor).enabled ($server.alerts).enabled ($server.archive).schedule }}
    {{- fail "The values under `server` take effect only with server.enabled=true. To stop the replicas, set server.replicas=0." }}
  {{- end }}
{{- end }}
{{- end }}
