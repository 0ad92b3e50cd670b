apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gateway }
    spec:
      containers:
        - name: service
          image: maestrosmith
          args: [node, dist/gateway.js]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: DATABASE_URL } }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: REDIS_URL } }
            - name: MAESTROSMITH_ENCRYPTION_KEY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_ENCRYPTION_KEY } }
            - name: MAESTROSMITH_OLD_ENCRYPTION_KEYS
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_OLD_ENCRYPTION_KEYS, optional: true } }
            - name: MAESTROSMITH_TOKEN
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_TOKEN } }
            - name: MAESTROSMITH_JWT_SECRET
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_JWT_SECRET, optional: true } }
            - name: MAESTROSMITH_WEBHOOK_SECRET
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_WEBHOOK_SECRET, optional: true } }
            - name: ANTHROPIC_API_KEY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: ANTHROPIC_API_KEY, optional: true } }
            - name: HTTPS_PROXY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: HTTPS_PROXY, optional: true } }
          resources:
            requests: { cpu: 250m, memory: 300Mi }
            limits: { memory: 1Gi }
          # Lets the Service drop the pod before it stops listening.
          lifecycle:
            preStop: { sleep: { seconds: 5 } }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
  labels: { app.kubernetes.io/name: gateway }
spec:
  selector: { app.kubernetes.io/name: gateway }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
