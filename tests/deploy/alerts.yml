# For `promtool test rules`. Each value lasts a minute. Trouble that is brief must wake nobody.
rule_files:
  - ../../deploy/prometheus/turnpost.rules.yml
  - ../../deploy/prometheus/machine.rules.yml

tests:
  - name: a healthy server raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="turnpost"}', values: 1x60}
      - {series: turnpost_database_up, values: 1x60}
      - {series: 'turnpost_request_seconds_count{status="200"}', values: 0+100x60}
      - {series: 'turnpost_request_seconds_count{status="404"}', values: 0+100x60}
      - {series: 'turnpost_request_seconds_count{status="503"}', values: 0+1x60}
      - {series: turnpost_clocks_held, values: 0x60}
      - {series: turnpost_sweeps_taken_over, values: 0x60}
      - {series: turnpost_sweep_lag_seconds, values: 5x60}
      - {series: turnpost_overdue_seconds, values: 5x60}
      - {series: turnpost_failing_catch_ups, values: 0x60}
      - {series: 'turnpost_sending_oldest_seconds{sender="email"}', values: 5x60}
      - {series: 'turnpost_sending_retries{sender="email"}', values: 1x60}
      - {series: 'turnpost_sending_failures{sender="email"}', values: 3x60}
      - {series: 'node_textfile_mtime_seconds{file="/a/turnpost-backup.prom"}', values: 0x60}
      - {series: 'node_filesystem_size_bytes{mountpoint="/"}', values: 100x60}
      - {series: 'node_filesystem_avail_bytes{mountpoint="/"}', values: 20x60}
      - {series: 'node_filesystem_readonly{mountpoint="/"}', values: 0x60}
      - {series: 'node_filesystem_size_bytes{mountpoint="/cdrom"}', values: 100x60}
      - {series: 'node_filesystem_avail_bytes{mountpoint="/cdrom"}', values: 0x60}
      - {series: 'node_filesystem_readonly{mountpoint="/cdrom"}', values: 1x60}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 1h, exp_samples: []}

  - name: the web server stops
    interval: 1m
    input_series:
      - {series: 'up{job="turnpost"}', values: 1x9 0x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostDown", alertstate="firing"})
        eval_time: 11m
      - {expr: *firing, eval_time: 12m, exp_samples: [{value: 1}]}

  - name: nothing scrapes the web server
    interval: 1m
    input_series:
      - {series: 'up{job="node"}', values: 1x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostDown", alertstate="firing"})
        eval_time: 1m
      - {expr: *firing, eval_time: 2m, exp_samples: [{value: 1}]}

  - name: the database stops
    interval: 1m
    input_series:
      - {series: 'turnpost_database_up', values: 1x9 0x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostDatabaseDown", alertstate="firing"})
        eval_time: 11m
      - {expr: *firing, eval_time: 12m, exp_samples: [{value: 1}]}

  - name: a tenth of requests fail
    interval: 1m
    input_series:
      - {series: 'turnpost_request_seconds_count{status="200"}', values: 0+90x20}
      - {series: 'turnpost_request_seconds_count{status="503"}', values: 0+10x20}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostRequestsFail", alertstate="firing"})
        eval_time: 5m
      - {expr: *firing, eval_time: 6m, exp_samples: [{value: 1}]}

  - name: clocks are held
    interval: 1m
    input_series:
      - {series: 'turnpost_clocks_held', values: 0x9 1x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostClocksHeld", alertstate="firing"})
        eval_time: 11m
      - {expr: *firing, eval_time: 12m, exp_samples: [{value: 1}]}

  - name: Celery is missing
    interval: 1m
    input_series:
      - {series: 'turnpost_sweeps_taken_over', values: 0x9 1x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostSweepsTakenOver", alertstate="firing"})
        eval_time: 14m
      - {expr: *firing, eval_time: 15m, exp_samples: [{value: 1}]}

  - name: the scheduler stops
    interval: 1m
    input_series:
      - {series: 'turnpost_sweep_lag_seconds', values: 5x9 65+60x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostSchedulerSilent", alertstate="firing"})
        eval_time: 11m
      - {expr: *firing, eval_time: 12m, exp_samples: [{value: 1}]}

  - name: a deadline is not applied
    interval: 1m
    input_series:
      - {series: 'turnpost_overdue_seconds', values: 0x9 65+60x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostDeadlinesOverdue", alertstate="firing"})
        eval_time: 11m
      - {expr: *firing, eval_time: 12m, exp_samples: [{value: 1}]}

  - name: a catch-up fails twice
    interval: 1m
    input_series:
      - {series: 'turnpost_failing_catch_ups', values: 1x40}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostCatchUpsFail", alertstate="firing"})
        eval_time: 30m
      - {expr: *firing, eval_time: 35m, exp_samples: [{value: 1}]}

  - name: mail is late
    interval: 1m
    input_series:
      - {series: 'turnpost_sending_oldest_seconds{sender="email"}', values: 0x9 65+60x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostSendingLate", alertstate="firing"})
        eval_time: 14m
      - {expr: *firing, eval_time: 15m, exp_samples: [{value: 1}]}

  - name: mail keeps failing
    interval: 1m
    input_series:
      - {series: 'turnpost_sending_retries{sender="email"}', values: 5x20}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostSendingFails", alertstate="firing"})
        eval_time: 14m
      - {expr: *firing, eval_time: 15m, exp_samples: [{value: 1}]}

  - name: a mail fails for good
    interval: 1m
    input_series:
      - {series: 'turnpost_sending_failures{sender="email"}', values: 3x9 4x9}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostSendingGaveUp", alertstate="firing"})
        eval_time: 9m
      - {expr: *firing, eval_time: 10m, exp_samples: [{value: 1}]}

  - name: backups stop
    interval: 1m
    input_series:
      - {series: 'node_textfile_mtime_seconds{file="/a/turnpost-backup.prom"}', values: 0x1620}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostBackupMissing", alertstate="firing"})
        eval_time: 25h
      - {expr: *firing, eval_time: 27h, exp_samples: [{value: 1}]}

  - name: no backup was ever made
    interval: 1m
    input_series:
      - {series: 'node_textfile_mtime_seconds{file="/a/apt.prom"}', values: 0x20}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostBackupMissing", alertstate="firing"})
        eval_time: 9m
      - {expr: *firing, eval_time: 10m, exp_samples: [{value: 1}]}

  - name: the disk fills
    interval: 1m
    input_series:
      - {series: 'node_filesystem_size_bytes{mountpoint="/"}', values: 100x20}
      - {series: 'node_filesystem_avail_bytes{mountpoint="/"}', values: 9x20}
      - {series: 'node_filesystem_readonly{mountpoint="/"}', values: 0x20}
    promql_expr_test:
      - expr: &firing count(ALERTS{alertname="TurnpostDiskFilling", alertstate="firing"})
        eval_time: 9m
      - {expr: *firing, eval_time: 10m, exp_samples: [{value: 1}]}
