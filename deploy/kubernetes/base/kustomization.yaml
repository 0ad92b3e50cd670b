# PostgreSQL and Redis are yours to bring. docs/operate.md says how to make the Secret "maestrosmith".
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: maestrosmith
resources: [namespace.yaml, gateway.yaml, registry-worker.yaml, agent-worker.yaml, device-runner.yaml]
patches:
  - path: every-service.yaml
    target: { kind: Deployment }
images:
  - { name: maestrosmith, newTag: 0.1.0 }
  - { name: maestrosmith-device-runner, newTag: 0.1.0 }
configMapGenerator:
  - name: maestrosmith
    literals:
      - HOME=/tmp
      - MAESTROSMITH_HEALTH_PORT=4100
      - MAESTROSMITH_ALLOWED_TARGETS=
