apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: agent-worker
spec:
  scaleTargetRef: { name: agent-worker }
  # With no worker alive, the gateway would refuse the job that should wake one.
  minReplicaCount: 1
  maxReplicaCount: 10
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown: { stabilizationWindowSeconds: 600 }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus-operated.monitoring:9090
        query: sum(max by (queue, state) (maestrosmith_queue_jobs{queue=~"generate|live|cases"}))
        # Open jobs for each pod.
        threshold: '50'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: device-runner
spec:
  scaleTargetRef: { name: device-runner }
  # With no worker alive, the gateway would refuse the job that should wake one.
  minReplicaCount: 1
  maxReplicaCount: 10
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown: { stabilizationWindowSeconds: 600 }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus-operated.monitoring:9090
        query: sum(max by (queue, state) (maestrosmith_queue_jobs{queue=~"web"}))
        # Twice MAESTROSMITH_BROWSERS. A run is stopped when its pod is, so scaling down is slow on purpose.
        threshold: '4'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: registry-worker
spec:
  scaleTargetRef: { name: registry-worker }
  # With no worker alive, the gateway would refuse the job that should wake one.
  minReplicaCount: 1
  maxReplicaCount: 3
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown: { stabilizationWindowSeconds: 600 }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus-operated.monitoring:9090
        query: sum(max by (queue, state) (maestrosmith_queue_jobs{queue=~"sync"}))
        # Open jobs for each pod.
        threshold: '32'
