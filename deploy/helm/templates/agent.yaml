{{- if (.Values.agent).enabled }}
{{- $name := printf "%s-agent" .Release.Name }}
{{- $clusterName := printf "%s:%s" .Release.Namespace $name }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.agentLabels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $clusterName }}
  labels: {{- include "gpu-ledger.agentLabels" . | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $clusterName }}
  labels: {{- include "gpu-ledger.agentLabels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $clusterName }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ .Release.Namespace | quote }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.agentLabels" . | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "gpu-ledger.agentSelector" . | nindent 6 }}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 10%}
  template:
    metadata:
      labels: {{- include "gpu-ledger.agentLabels" . | nindent 8 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: {{ .Values.metricsPort | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      {{- with .Values.agent.runtimeClassName }}
      runtimeClassName: {{ . | quote }}
      {{- end }}
      priorityClassName: {{ .Values.agent.priorityClassName | quote }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      {{- /* `--set` makes a boolean of `true`, and a label's value is a string. */}}
      nodeSelector:
        {{- range $key, $value := .Values.agent.nodeSelector }}
        {{ $key | quote }}: {{ $value | quote }}
        {{- end }}
      tolerations: {{ toJson .Values.agent.tolerations }}
      affinity: {{ toJson .Values.agent.affinity }}
      securityContext:
        # The socket is open to its owner alone, who needs no capability for it.
        runAsUser: 0
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: agent
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [gpuledger]
          # The image's own is closed to a root who has no capabilities.
          workingDir: /
          args:
            - kubernetes
            - agent
            - --node=$(NODE_NAME)
            - --socket=/var/lib/kubelet/pod-resources/kubelet.sock
            - --metrics-host=0.0.0.0
            - --metrics-port={{ .Values.metricsPort }}
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
            {{- include "gpu-ledger.connection" (merge (dict "secret" .Values.agent.tokenSecret) .Values.ledger) | nindent 12 }}
            {{- if .Values.agent.runtimeClassName }}
            - {name: NVIDIA_VISIBLE_DEVICES, value: all}
            - {name: NVIDIA_DRIVER_CAPABILITIES, value: utility}
            {{- end }}
          ports:
            - {name: metrics, containerPort: {{ .Values.metricsPort }}}
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            timeoutSeconds: 5
          resources: {{ toJson .Values.agent.resources }}
          {{- include "gpu-ledger.confinement" . | nindent 10 }}
          volumeMounts:
            # The folder and not the socket, which the kubelet makes anew when it restarts.
            - {name: pod-resources, mountPath: /var/lib/kubelet/pod-resources, readOnly: true}
            {{- if .Values.ledger.caSecret }}
            - {name: ledger-ca, mountPath: /etc/gpuledger/ledger, readOnly: true}
            {{- end }}
      volumes:
        - name: pod-resources
          hostPath: {path: {{ .Values.agent.socketDirectory | quote }}, type: Directory}
        {{- with .Values.ledger.caSecret }}
        - {name: ledger-ca, secret: {secretName: {{ . | quote }}}}
        {{- end }}
{{- end }}
