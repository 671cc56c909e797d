{{/* What the schema cannot say in plain words. */}}
{{- define "gpu-ledger.checks" -}}
{{- $server := .Values.server | default dict }}
{{- $agent := .Values.agent | default dict }}
{{- if or (and $server.enabled (not (and $server.port $server.oidc))) (and $agent.enabled (not $agent.socketDirectory)) }}
  {{- fail "The chart's defaults are missing, as after --reuse-values from an earlier chart. Use --reset-then-reuse-values." }}
{{- end }}
{{- /* A repository that ends in @sha256 takes a digest as its tag. */}}
{{- if and (regexMatch "[:@][^/]*$" .Values.image.repository) (not (hasSuffix "@sha256" .Values.image.repository)) }}
  {{- fail (printf "image.repository is %q. Put its tag in image.tag, or its digest in image.digest." .Values.image.repository) }}
{{- else if and .Values.image.digest (not (regexMatch "^sha(256:[0-9a-f]{64}|512:[0-9a-f]{128})$" (toString .Values.image.digest))) }}
  {{- fail "image.digest is sha256: and 64 hex digits." }}
{{- end }}
{{- range prepend (($server.archive).clusters | default list) .Values.ledger.cluster }}
  {{- if not (regexMatch "^[A-Za-z0-9][A-Za-z0-9._:-]{0,252}$" .) }}
    {{- fail (printf "%q in ledger.cluster or server.archive.clusters is no cluster's id, which has letters, digits and . _ : -" .) }}
  {{- end }}
{{- end }}
{{- $hasService := or $server.enabled (and (eq .Values.mode "guard") (not .Values.guard.scheduler.enabled)) }}
{{- if and $hasService (not (regexMatch "^[a-z][a-z0-9-]*$" .Release.Name)) }}
  {{- fail (printf "The release's name, %s, begins that of a Service, so it must start with a letter and have no dot." .Release.Name) }}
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
    {{- $cron := `^(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every \S+)|\S+(\s+\S+){4})$` }}
    {{- $ago := `([0-9]+(\.[0-9]+)? ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?) ?)+ ago` }}
    {{- $day := `((to|yester|mon|tues|wednes|thurs|fri|satur|sun)day ?)?([0-9]?[0-9](:[0-9]{2}){1,2})?` }}
    {{- $time := printf `^(%s|%s|now|(this|last) month|[0-9]{4}(-[0-9]{2}.*|[0-9]{4}(t.*)?)?)( utc| [a-z]+/\S+)?$` $ago $day }}
    {{- if and .schedule (not (regexMatch $cron (trim .schedule))) }}
      {{- fail (printf "server.archive.schedule is %q, but a schedule is written like `0 3 * * 0` or `@weekly`." .schedule) }}
    {{- else if and .schedule (not (regexMatch $time (regexReplaceAll `\s+` (lower (trim .before)) " "))) }}
      {{- fail (printf "server.archive.before is %q, but a time is written like `90 days ago`, `12 weeks ago` or `2026-03-01`." .before) }}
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

{{/* Values that do nothing. None is refused: a file may have keys for anchors, and those of a part that is off. */}}
{{- define "gpu-ledger.idleValues" -}}
{{- $unknown := omit .Values "global" "mode" "evict" "ledger" "ipv6" "image" "imagePullSecrets" "podLabels" "podSecurityContext" "securityContext" "assignedUserIds" "replicas" "endApplicationsAfterSeconds" "metricsPort" "guard" "agent" "server" "resources" "podAnnotations" "priorityClassName" "nodeSelector" "tolerations" "affinity" | keys }}
{{- range omit .Values.image "repository" "tag" "digest" "pullPolicy" | keys }}{{ $unknown = append $unknown (print "image." .) }}{{ end }}
{{- range omit (.Values.guard | default dict) "port" "resources" "scheduler" "tlsSecret" | keys }}{{ $unknown = append $unknown (print "guard." .) }}{{ end }}
{{- with $unknown }}

WARNING: the chart has no such values, and ignores them: {{ sortAlpha . | join ", " }}.
{{- end }}
{{- $server := .Values.server | default dict }}
{{- if and (not $server.enabled) (or ($server.oidc).issuer ($server.oidc).serviceAccountIssuer ($server.ingress).host) }}

WARNING: server.enabled is false, so the values under `server` do nothing.
{{- else if and ($server.ingress).host (not $server.ingress.enabled) }}

WARNING: server.ingress.enabled is false, so there is no Ingress for {{ $server.ingress.host }}.
{{- end }}
{{- end }}
