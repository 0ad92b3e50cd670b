apiVersion: apps/v1
kind: Deployment
metadata:
  name: agent-worker
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: agent-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: agent-worker }
    spec:
      containers:
        - name: service
          image: maestrosmith
          args: [node, dist/agent-worker.js]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: DATABASE_URL } }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: REDIS_URL } }
            - name: ANTHROPIC_API_KEY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: ANTHROPIC_API_KEY, optional: true } }
            - name: HTTPS_PROXY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: HTTPS_PROXY, optional: true } }
          resources:
            requests: { cpu: 250m, memory: 300Mi }
            limits: { memory: 1Gi }
