# Every gateway reports the same totals, so the rules take their maximum and not their sum.
groups:
  - name: maestrosmith
    rules:
      - alert: MaestroSmithGatewayDown
        expr: absent(up{job="maestrosmith"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No gateway answers. Read its log, or run "maestrosmith doctor".'
      - alert: MaestroSmithStoreDown
        expr: min by (store) (maestrosmith_store_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'A gateway cannot reach {{ $labels.store }}. Start it, and the services reconnect.'
      - alert: MaestroSmithNoWorker
        expr: max by (service) (maestrosmith_workers) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No {{ $labels.service }} is alive. Start one.'
      - alert: MaestroSmithQueueSlow
        expr: max by (queue) (maestrosmith_queue_oldest_seconds{queue!="cases"}) > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'A job has waited over ten minutes in {{ $labels.queue }}. Add a worker or a device.'
      - alert: MaestroSmithJobsFailing
        expr: sum by (kind) (max without (instance, pod) (increase(maestrosmith_jobs_total{status="failed", kind!="run"}[15m]))) > 5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.kind }} jobs keep failing. The dashboard lists their errors.'
      - alert: MaestroSmithJobsRestarting
        expr: sum(max without (instance, pod) (increase(maestrosmith_job_retries_total[15m]))) > 10
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Jobs keep being started again. Look for workers that run out of memory.'
      - alert: MaestroSmithScreensNotSettling
        expr: max without (instance, pod) (increase(maestrosmith_settle_timeouts_total[1h])) > 100
        for: 15m
        labels: { severity: info }
        annotations:
          summary: 'Many taps wait in vain for the screen to settle. Look for an endless animation.'
      - alert: MaestroSmithModelCostHigh
        expr: sum(max without (instance, pod) (increase(maestrosmith_model_cost_usd_total[1h]))) > 25
        for: 0m
        labels: { severity: warning }
        annotations:
          summary: 'The model cost over 25 USD in an hour. Give batches a budget.'
      - alert: MaestroSmithWebhooksFailing
        expr: max without (instance, pod) (increase(maestrosmith_webhooks_total{outcome="failed"}[15m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'MAESTROSMITH_WEBHOOK_URL keeps refusing. Deliveries are given up after a day.'
