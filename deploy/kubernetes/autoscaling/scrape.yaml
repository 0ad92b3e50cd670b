apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: gateway
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  endpoints:
    - port: http
      interval: 15s
      relabelings:
        - { targetLabel: job, replacement: maestrosmith }
