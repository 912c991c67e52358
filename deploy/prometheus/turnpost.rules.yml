# Alerts on Turnpost's own metrics, which the job `turnpost` must scrape. See docs/monitoring.md.
groups:
  - name: turnpost
    rules:
      - alert: TurnpostDown
        expr: up{job="turnpost"} == 0 or absent(up{job="turnpost"})
        for: 2m
        annotations:
          summary: The web server gives no metrics. Check that it runs, and the metrics token.

      - alert: TurnpostDatabaseDown
        expr: turnpost_database_up == 0
        for: 2m
        annotations:
          summary: The web server cannot read its database.

      - alert: TurnpostRequestsFail
        expr: >
          sum(rate(turnpost_request_seconds_count{status=~"5.."}[5m]))
          / sum(rate(turnpost_request_seconds_count[5m])) > 0.05
        for: 5m
        annotations:
          summary: Over 5% of requests fail, or are turned away in an overload. Read the log.

      - alert: TurnpostClocksHeld
        expr: max(turnpost_clocks_held) > 0
        for: 2m
        annotations:
          summary: All clocks are held, since players cannot move. The admin's front page says why.

      - alert: TurnpostSweepsTakenOver
        expr: max(turnpost_sweeps_taken_over) > 0
        for: 5m
        annotations:
          summary: The web server is doing Celery's work. Check the worker, beat and Redis.

      - alert: TurnpostSchedulerSilent
        expr: max(turnpost_sweep_lag_seconds) > 60
        for: 2m
        annotations:
          summary: The scheduler is not running. Restart it.

      - alert: TurnpostDeadlinesOverdue
        expr: max(turnpost_overdue_seconds) > 60
        for: 2m
        annotations:
          summary: A deadline has passed and was not applied. See the admin's front page.

      - alert: TurnpostCatchUpsFail
        expr: max(turnpost_failing_catch_ups) > 0
        for: 35m # Long enough for a second try.
        annotations:
          summary: A vacation or a deletion cannot be applied to a match. Read the log.

      - alert: TurnpostSendingLate
        expr: max by (sender) (turnpost_sending_oldest_seconds) > 60
        for: 5m
        annotations:
          summary: "{{ $labels.sender }} is more than a minute behind."

      - alert: TurnpostSendingFails
        # By number and not by age, which one full mailbox can raise for hours.
        expr: max by (sender) (turnpost_sending_retries) >= 5
        for: 15m
        annotations:
          summary: "{{ $labels.sender }} keeps failing. See the admin's front page."

      - alert: TurnpostSendingGaveUp
        expr: max by (sender) (delta(turnpost_sending_failures[1h])) > 0
        annotations:
          summary: "{{ $labels.sender }} has given up on a message. See the admin's front page."
