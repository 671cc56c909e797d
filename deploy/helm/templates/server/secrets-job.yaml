{{- /*
The Secrets are no objects of the release. Values made up by a template would change at each `helm template`, and be
kept in the release's history. These outlive an upgrade, a rollback and an uninstall, as the database does.
*/}}
{{- if (.Values.server).enabled }}
{{- include "gpu-ledger.checks" . }}
{{- $part := list . "secrets" }}
{{- $hook := dict "helm.sh/hook" "pre-install,pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $first := merge (dict "helm.sh/hook-weight" "-1") $hook | toJson }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ $first }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ $first }}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ $first }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ .Release.Name }}-secrets}
subjects:
  - {kind: ServiceAccount, name: {{ .Release.Name }}-secrets, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ toJson $hook }}
spec:
  backoffLimit: 3
  # Helm leaves a hook that failed, so a pod whose image cannot be pulled would wait for ever.
  activeDeadlineSeconds: 900
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      {{- include "gpu-ledger.podLabels" (list . (include "gpu-ledger.partLabels" $part)) | nindent 6 }}
    spec:
      serviceAccountName: {{ .Release.Name }}-secrets
      restartPolicy: Never
      {{- include "gpu-ledger.serverPod" (list . 10001) | nindent 6 }}
      containers:
        - name: secrets
          {{- include "gpu-ledger.image" . | nindent 10 }}
          args:
            - bootstrap
            - secrets
            - --namespace={{ .Release.Namespace }}
            {{- /* Not `instance`, by which Argo CD would take them for its own, and prune them. */}}
            - --label=app.kubernetes.io/part-of={{ .Release.Name }}
            {{- range include "gpu-ledger.tokens" . | fromJsonArray }}
            {{- with .secret }}
            - {{ . }}=token
            {{- end }}
            {{- end }}
            {{- if .Values.server.postgres.trial }}
            - {{ include "gpu-ledger.trialName" . }}=password
            {{- end }}
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 256Mi}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
{{- end }}
