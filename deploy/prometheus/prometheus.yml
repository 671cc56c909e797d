# Scrape every replica, not a load balancer in front of them: each counts only the requests that it answered.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: gpuledger
    authorization:
      # gpuledger token create prometheus --role reader
      credentials_file: /etc/prometheus/gpuledger.token
    static_configs:
      - targets: ["127.0.0.1:8470"]
