{{- if and (.Values.server).enabled ((.Values.server).postgres).trial }}
{{- include "gpu-ledger.checks" . }}
{{- $part := list . "trial-postgres" }}
{{- $name := include "gpu-ledger.trialName" . }}
{{- $postgres := .Values.server.postgres }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
spec:
  selector: {{- include "gpu-ledger.partSelector" $part | nindent 4 }}
  ports:
    - {name: postgres, port: 5432}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
  annotations:
    kubernetes.io/description: "Not for production: one Postgres, with no standby, no backup and no TLS."
spec:
  replicas: 1
  serviceName: {{ $name }}
  selector:
    matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 6 }}
  template:
    metadata:
      # With no version, so that an upgrade of the ledger does not restart it.
      {{- include "gpu-ledger.podLabels" (list . (include "gpu-ledger.partSelector" $part)) | nindent 6 }}
    spec:
      automountServiceAccountToken: false
      {{- /* The user `postgres` of the official image's Debian variants. */}}
      {{- include "gpu-ledger.serverPod" (list . 999) | nindent 6 }}
      containers:
        - name: postgres
          image: {{ $postgres.trialImage | quote }}
          command:
            - sh
            - -ec
            - |
              cd /data
              if [ ! -d postgres ]; then
                rm -rf unfinished
                initdb unfinished --username=gpuledger --pwfile=/etc/gpuledger/password --auth=scram-sha-256 \
                  --encoding=UTF8 --data-checksums --no-instructions
                echo 'host all all all scram-sha-256' >>unfinished/pg_hba.conf
                mv unfinished postgres
              fi
              chmod 700 postgres
              exec postgres -D postgres -c listen_addresses='*' -c unix_socket_directories= \
                -c max_connections=300 -c shared_buffers=256MB -c max_wal_size=2GB
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            exec: {command: [pg_isready, --host=127.0.0.1, --username=gpuledger, --dbname=postgres]}
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            requests: {cpu: 250m, memory: 512Mi}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: password, mountPath: /etc/gpuledger, readOnly: true}
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - {name: password, secret: {secretName: {{ $name }}}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 256Mi}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $postgres.trialStorageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: {storage: {{ $postgres.trialStorage }}}
{{- end }}
