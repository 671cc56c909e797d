{{- if (.Values.server).enabled }}
{{- include "gpu-ledger.checks" . }}
{{- $part := list . "server" }}
{{- $server := .Values.server }}
{{- $scheme := include "gpu-ledger.scheme" . }}
apiVersion: v1
kind: Service
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ include "gpu-ledger.strings" $server.service.annotations }}
spec:
  type: {{ $server.service.type }}
  selector: {{- include "gpu-ledger.partSelector" $part | nindent 4 }}
  ports:
    - {name: {{ $scheme }}, appProtocol: {{ $scheme }}, port: {{ $server.port }}, targetPort: {{ $scheme }}}
{{- with $server.ingress }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "gpu-ledger.partMetadata" $part | nindent 2 }}
  annotations: {{ include "gpu-ledger.strings" .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ .host | quote }}], secretName: {{ .tlsSecret | quote }}}
  {{- end }}
  rules:
    - host: {{ .host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $.Release.Name }}-server, port: {name: {{ $scheme }}}}
{{- end }}
{{- end }}
{{- end }}
