{{- if and (.Values.server).enabled ((.Values.server).archive).schedule }}
{{- include "gpu-ledger.checks" . }}
{{- $part := list . "archive" }}
{{- $archive := .Values.server.archive }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ include "gpu-ledger.strings" $archive.serviceAccountAnnotations }}
{{- /* One for each cluster, so that a failure of one hides no other. Runs in one database wait their turn. */}}
{{- range $archive.clusters | default (list .Values.ledger.cluster) }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- /* At most 52 characters. */}}
  {{- $release := $.Release.Name }}
  {{- if gt (len $release) 27 }}{{ $release = print (trunc 21 $release) (sha256sum $release | trunc 6) }}{{ end }}
  name: {{ $release }}-archive-{{ include "gpu-ledger.clusterSuffix" . }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
spec:
  schedule: {{ $archive.schedule | quote }}
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          {{- include "gpu-ledger.podLabels" (list $ (include "gpu-ledger.partLabels" $part)) | nindent 10 }}
        spec:
          serviceAccountName: {{ $.Release.Name }}-archive
          automountServiceAccountToken: false
          restartPolicy: Never
          {{- include "gpu-ledger.serverPod" (list $ 10001) | nindent 10 }}
          containers:
            - name: archive
              {{- include "gpu-ledger.image" $ | nindent 14 }}
              args:
                - archive
                - {{ print "--cluster=" . | quote }}
                - {{ print "--before=" $archive.before | quote }}
                - {{ print "--to=" (include "gpu-ledger.archivePlace" $) | quote }}
              env: {{- include "gpu-ledger.databaseEnv" (list $ "owner") | nindent 16 }}
              {{- with $archive.envSecret }}
              envFrom: [{secretRef: {name: {{ . | quote }}}}]
              {{- end }}
              resources: {{ toJson $archive.resources }}
              {{- include "gpu-ledger.confinement" $ | nindent 14 }}
              volumeMounts:
                {{- include "gpu-ledger.databaseMounts" $ | nindent 16 }}
                {{- if $archive.claim }}
                - {name: archive, mountPath: /var/lib/gpuledger}
                {{- end }}
          volumes: {{- include "gpu-ledger.storageVolumes" $ | nindent 12 }}
{{- end }}
{{- end }}
