global:
  scrape_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: maestrosmith
    static_configs:
      - targets: ['gateway:4100']
