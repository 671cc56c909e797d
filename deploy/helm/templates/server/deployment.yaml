{{- if (.Values.server).enabled }}
{{- include "gpu-ledger.checks" . }}
{{- $part := list . "server" }}
{{- $server := .Values.server }}
{{- $oidc := $server.oidc }}
{{- $scheme := include "gpu-ledger.scheme" . }}
{{- $tokens := include "gpu-ledger.tokens" . | fromJsonArray }}
{{- $account := "/var/run/secrets/kubernetes.io/serviceaccount" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ include "gpu-ledger.strings" $server.serviceAccountAnnotations }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
spec:
  maxUnavailable: 1
  # While Postgres is away no replica is ready, which must not keep a node from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 6 }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
spec:
  replicas: {{ $server.replicas }}
  # All the new replicas start beside the old ones, which may have to exit as soon as a new one leads.
  strategy:
    rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 6 }}
  template:
    metadata:
      {{- include "gpu-ledger.podLabels" (list . (include "gpu-ledger.partLabels" $part)) | nindent 6 }}
      annotations: {{ include "gpu-ledger.strings" $server.podAnnotations }}
    spec:
      serviceAccountName: {{ .Release.Name }}-server
      automountServiceAccountToken: {{ not (empty $oidc.serviceAccountIssuer) }}
      {{- include "gpu-ledger.serverPod" (list . 10001) | nindent 6 }}
      {{- if $server.affinity }}
      affinity: {{ toJson $server.affinity }}
      {{- else }}
      # Not a second constraint below: on nodes that have no zone, the scheduler would ignore both.
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 20 }}
      {{- end }}
      topologySpreadConstraints:
        {{- range $server.spreadOver }}
        - topologyKey: {{ . | quote }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 14 }}
        {{- end }}
      # No hook, which could not wait for a Postgres of this chart. If it fails, the old replicas go on serving.
      initContainers:
        - name: migration
          {{- include "gpu-ledger.image" . | nindent 10 }}
          args:
            - bootstrap
            - database
            {{- range $tokens }}
            - {{ print (ternary "--rule=" (printf "--secret=%s=" .variable) (not .secret)) (toJson .token) | quote }}
            {{- end }}
          env:
            {{- include "gpu-ledger.databaseEnv" (list . "replica" "owner") | nindent 12 }}
            {{- /* Optional, so that no replica is kept from starting by a token's Secret that was deleted. */}}
            {{- range $tokens }}
            {{- if .secret }}
            - name: {{ .variable }}
              valueFrom:
                secretKeyRef: {name: {{ .secret }}, key: token, optional: true}
            {{- end }}
            {{- end }}
          resources: {{ toJson $server.resources }}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
          volumeMounts: {{- include "gpu-ledger.databaseMounts" . | nindent 12 }}
      containers:
        - name: replica
          {{- include "gpu-ledger.image" . | nindent 10 }}
          args:
            - serve
            - '--host={{ include "gpu-ledger.anyAddress" . }}'
            - --port={{ $server.port }}
            # An address and not a name, which others would have cached from the pod before.
            - --advertise-url={{ $scheme }}://{{ if .Values.ipv6 }}[$(POD_IP)]{{ else }}$(POD_IP){{ end }}:{{ $server.port }}
            {{- if $server.tlsSecret }}
            - --tls-cert=/etc/gpuledger/tls/tls.crt
            - --tls-key=/etc/gpuledger/tls/tls.key
            - --peer-ca=/etc/gpuledger/tls/ca.crt
            {{- end }}
            {{- with include "gpu-ledger.archivePlace" . }}
            - {{ print "--archive=" . | quote }}
            {{- end }}
            {{- with include "gpu-ledger.publicUrl" . }}
            - {{ print "--public-url=" . | quote }}
            {{- end }}
            {{- with $oidc.issuer }}
            - {{ print "--oidc-issuer=" . | quote }}
            - {{ print "--oidc-audience=" $oidc.audience | quote }}
            {{- end }}
            {{- with $oidc.clientId }}
            - {{ print "--oidc-client-id=" . | quote }}
            {{- end }}
            {{- range $oidc.scopes }}
            - {{ print "--oidc-scope=" . | quote }}
            {{- end }}
            {{- if $oidc.caSecret }}
            - --oidc-ca=/etc/gpuledger/oidc/ca.crt
            {{- end }}
            {{- with $oidc.serviceAccountIssuer }}
            - {{ print "--oidc-issuer=" . | quote }}
            - {{ print "--oidc-audience=" (include "gpu-ledger.serviceAccountAudience" $) | quote }}
            - --oidc-ca={{ $account }}/ca.crt
            - --oidc-discovery-token-file={{ $account }}/token
            {{- end }}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            {{- include "gpu-ledger.databaseEnv" (list . "replica") | nindent 12 }}
            {{- if $server.tlsSecret }}
            - {name: GPULEDGER_PEER_NAME, value: {{ include "gpu-ledger.serverHost" . }}}
            {{- end }}
            {{- with $oidc.clientSecret }}
            - name: GPULEDGER_OIDC_CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: {{ . | quote }}, key: client-secret}
            {{- end }}
          {{- with $server.archive.readerEnvSecret | default $server.archive.envSecret }}
          envFrom: [{secretRef: {name: {{ . | quote }}}}]
          {{- end }}
          ports:
            - {name: {{ $scheme }}, containerPort: {{ $server.port }}}
          {{- $at := printf "port: %s, scheme: %s" $scheme (upper $scheme) }}
          # /healthz answers while Postgres is away, and while a long log is replayed.
          startupProbe:
            httpGet: {path: /healthz, {{ $at }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, {{ $at }}}
            timeoutSeconds: 10
            failureThreshold: 12
          readinessProbe:
            httpGet: {path: /readyz, {{ $at }}}
            periodSeconds: 3
            timeoutSeconds: 3
          # It serves until the Service has stopped sending it callers. At SIGTERM it hands over the lead, and drains.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          resources: {{ toJson $server.resources }}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
          volumeMounts:
            {{- include "gpu-ledger.databaseMounts" . | nindent 12 }}
            {{- if $server.archive.claim }}
            - {name: archive, mountPath: /var/lib/gpuledger, readOnly: true}
            {{- end }}
            {{- if $server.tlsSecret }}
            - {name: tls, mountPath: /etc/gpuledger/tls, readOnly: true}
            {{- end }}
            {{- if $oidc.caSecret }}
            - {name: oidc-ca, mountPath: /etc/gpuledger/oidc, readOnly: true}
            {{- end }}
      volumes:
        {{- include "gpu-ledger.storageVolumes" . | nindent 8 }}
        {{- with $server.tlsSecret }}
        - {name: tls, secret: {secretName: {{ . | quote }}}}
        {{- end }}
        {{- with $oidc.caSecret }}
        - name: oidc-ca
          secret: {secretName: {{ . | quote }}, items: [{key: ca.crt, path: ca.crt}]}
        {{- end }}
{{- end }}
