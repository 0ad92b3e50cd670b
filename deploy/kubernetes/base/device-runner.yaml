apiVersion: apps/v1
kind: Deployment
metadata:
  name: device-runner
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: device-runner }
  template:
    metadata:
      labels: { app.kubernetes.io/name: device-runner }
    spec:
      containers:
        - name: service
          image: maestrosmith-device-runner
          args: [node, dist/device-runner.js]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: DATABASE_URL } }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: maestrosmith, key: REDIS_URL } }
            - name: MAESTROSMITH_ENCRYPTION_KEY
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_ENCRYPTION_KEY } }
            - name: MAESTROSMITH_OLD_ENCRYPTION_KEYS
              valueFrom: { secretKeyRef: { name: maestrosmith, key: MAESTROSMITH_OLD_ENCRYPTION_KEYS, optional: true } }
          resources:
            requests: { cpu: 1, memory: 1Gi }
            limits: { memory: 3Gi }
          volumeMounts:
            - { name: shared-memory, mountPath: /dev/shm }
      volumes:
        - name: shared-memory
          emptyDir: { medium: Memory, sizeLimit: 1Gi }
