{{- $connection := include "gpu-ledger.connection" (list . "watcher") | fromJson }}
{{- $guard := eq .Values.mode "guard" }}
{{- $scheduler := and $guard .Values.guard.scheduler.enabled }}
{{- $exposed := and $guard (not $scheduler) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "gpu-ledger.selector" . | nindent 6 }}
  template:
    metadata:
      {{- include "gpu-ledger.podLabels" (list . (include "gpu-ledger.labels" .)) | nindent 6 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: {{ .Values.metricsPort | quote }}
        checksum/guard: {{ toJson .Values.guard | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ range $key, $value := include "gpu-ledger.strings" . | fromJson }}
        {{ quote $key }}: {{ toJson $value }}
        {{- end }}{{ end }}
    spec:
      serviceAccountName: {{ include "gpu-ledger.name" . }}
      enableServiceLinks: false
      priorityClassName: {{ .Values.priorityClassName | quote }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ include "gpu-ledger.strings" .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      affinity: {{ toJson .Values.affinity }}
      {{- include "gpu-ledger.podSecurity" (list . (dict "runAsUser" 10001)) | nindent 6 }}
      containers:
        - name: gpuledger
          {{- include "gpu-ledger.image" . | nindent 10 }}
          args:
            - kubernetes
            - {{ ternary "extender" "watch" $guard }}
            - '--metrics-host={{ include "gpu-ledger.anyAddress" . }}'
            - --metrics-port={{ .Values.metricsPort }}
            - --end-applications-after={{ .Values.endApplicationsAfterSeconds }}
            {{- if .Values.evict }}
            - --evict
            {{- end }}
            {{- if $guard }}
            - --port={{ .Values.guard.port }}
            {{- end }}
            {{- if $exposed }}
            - '--host={{ include "gpu-ledger.anyAddress" . }}'
            - --tls-cert=/etc/gpuledger/tls/tls.crt
            - --tls-key=/etc/gpuledger/tls/tls.key
            - --client-ca=/etc/gpuledger/tls/ca.crt
            {{- end }}
          env: {{- include "gpu-ledger.connectionEnv" $connection | nindent 12 }}
          ports:
            - {name: metrics, containerPort: {{ .Values.metricsPort }}}
            {{- if $exposed }}
            - {name: extender, containerPort: {{ .Values.guard.port }}}
            {{- end }}
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            timeoutSeconds: 5
          resources: {{ toJson .Values.resources }}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
          volumeMounts:
            {{- include "gpu-ledger.connectionMounts" $connection | nindent 12 }}
            {{- if $exposed }}
            - {name: tls, mountPath: /etc/gpuledger/tls, readOnly: true}
            {{- end }}
        {{- if $scheduler }}
        {{- $version := regexFind "^v[0-9]+\\.[0-9]+\\.[0-9]+" .Capabilities.KubeVersion.Version }}
        - name: kube-scheduler
          image: {{ .Values.guard.scheduler.image | default (print "registry.k8s.io/kube-scheduler:" $version) | quote }}
          command: [kube-scheduler, --config=/etc/kubernetes/scheduler.yaml, --secure-port=0]
          resources: {{ toJson .Values.guard.scheduler.resources }}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
          volumeMounts:
            - {name: scheduler, mountPath: /etc/kubernetes, readOnly: true}
        {{- end }}
      volumes:
        {{- include "gpu-ledger.connectionVolumes" $connection | nindent 8 }}
        {{- if $exposed }}
        - name: tls
          secret:
            secretName: {{ required "guard.tlsSecret is needed when guard.scheduler.enabled is false" .Values.guard.tlsSecret | quote }}
        {{- end }}
        {{- if $scheduler }}
        - {name: scheduler, configMap: {name: {{ include "gpu-ledger.name" . }}}}
        {{- end }}
