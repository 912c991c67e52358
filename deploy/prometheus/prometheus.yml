# For a Prometheus on Turnpost's own machine.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - turnpost.rules.yml
  - machine.rules.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

scrape_configs:
  - job_name: turnpost
    authorization:
      # It holds the value of TURNPOST_METRICS_TOKEN.
      credentials_file: turnpost.token
    static_configs:
      - targets: ["127.0.0.1:8000"]

  - job_name: node
    static_configs:
      - targets: ["127.0.0.1:9100"]
