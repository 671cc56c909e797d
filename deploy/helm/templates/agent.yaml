{{- if (.Values.agent).enabled }}
{{- $part := list . "agent" }}
{{- $connection := include "gpu-ledger.connection" $part | fromJson }}
{{- $name := printf "%s-agent" .Release.Name }}
{{- $clusterName := printf "%s:%s" .Release.Namespace $name }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $clusterName }}
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $clusterName }}
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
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
  labels: {{- include "gpu-ledger.partLabels" $part | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "gpu-ledger.partSelector" $part | nindent 6 }}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 10%}
  template:
    metadata:
      {{- include "gpu-ledger.podLabels" (list . (include "gpu-ledger.partLabels" $part)) | nindent 6 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: {{ .Values.metricsPort | quote }}
        {{- with .Values.podAnnotations }}{{ range $key, $value := include "gpu-ledger.strings" . | fromJson }}
        {{ quote $key }}: {{ toJson $value }}
        {{- end }}{{ end }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      {{- with .Values.agent.runtimeClassName }}
      runtimeClassName: {{ . | quote }}
      {{- end }}
      priorityClassName: {{ .Values.agent.priorityClassName | quote }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ include "gpu-ledger.strings" .Values.agent.nodeSelector }}
      tolerations: {{ toJson .Values.agent.tolerations }}
      affinity: {{ toJson .Values.agent.affinity }}
      securityContext:
        # The socket is open to its owner alone, who needs no capability for it.
        runAsUser: 0
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: agent
          {{- include "gpu-ledger.image" . | nindent 10 }}
          # The image's own is closed to a root who has no capabilities.
          workingDir: /
          args:
            - kubernetes
            - agent
            - --node=$(NODE_NAME)
            - --socket=/var/lib/kubelet/pod-resources/kubelet.sock
            - '--metrics-host={{ include "gpu-ledger.anyAddress" . }}'
            - --metrics-port={{ .Values.metricsPort }}
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
            {{- include "gpu-ledger.connectionEnv" $connection | nindent 12 }}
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
          {{- include "gpu-ledger.confinement" dict | nindent 10 }}
          volumeMounts:
            # The folder and not the socket, which the kubelet makes anew when it restarts.
            - {name: pod-resources, mountPath: /var/lib/kubelet/pod-resources, readOnly: true}
            {{- include "gpu-ledger.connectionMounts" $connection | nindent 12 }}
      volumes:
        - name: pod-resources
          hostPath: {path: {{ .Values.agent.socketDirectory | quote }}, type: Directory}
        {{- include "gpu-ledger.connectionVolumes" $connection | nindent 8 }}
{{- end }}
