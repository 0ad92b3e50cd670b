# Scales the workers on the depth of their queues. It needs KEDA and the Prometheus Operator in the cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: maestrosmith
resources: [../base, scrape.yaml, workers.yaml]
