{{- if and (eq .Values.mode "guard") (not .Values.guard.scheduler.enabled) }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "gpu-ledger.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gpu-ledger.labels" . | nindent 4 }}
spec:
  selector: {{- include "gpu-ledger.selector" . | nindent 4 }}
  ports:
    - {name: extender, port: {{ .Values.guard.port }}, targetPort: extender}
{{- end }}
