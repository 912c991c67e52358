# Mails each alert, again every four hours while it lasts, and when it ends. Fill it in with envsubst.
route:
  receiver: operator
  group_by: [alertname]
  group_wait: 15s
  group_interval: 1m
  repeat_interval: 4h

receivers:
  - name: operator
    email_configs:
      - to: "${OPERATOR}"
        from: "${SENDER}"
        smarthost: "${SMTP_SERVER}"
        auth_username: "${SMTP_USER}"
        auth_password_file: /etc/prometheus/smtp.password
        send_resolved: true
