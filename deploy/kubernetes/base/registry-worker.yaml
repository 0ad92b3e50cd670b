apiVersion: apps/v1
kind: Deployment
metadata:
  name: registry-worker
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: registry-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: registry-worker }
    spec:
      containers:
        - name: service
          image: maestrosmith
          args: [node, dist/registry-worker.js]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: DATABASE_URL } }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: REDIS_URL } }
            - name: MAESTROSMITH_ENCRYPTION_KEY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_ENCRYPTION_KEY } }
            - name: MAESTROSMITH_OLD_ENCRYPTION_KEYS
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_OLD_ENCRYPTION_KEYS, optional: true } }
            - name: HTTPS_PROXY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: HTTPS_PROXY, optional: true } }
          resources:
            requests: { cpu: 100m, memory: 200Mi }
            limits: { memory: 1Gi }
