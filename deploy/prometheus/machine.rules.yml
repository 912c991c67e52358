# Alerts on the machine that runs deploy/systemd's units. They need Prometheus's node exporter.
groups:
  - name: machine
    rules:
      - alert: TurnpostBackupMissing
        # turnpost-backup.service writes this file after each backup that succeeds.
        expr: absent(time() - node_textfile_mtime_seconds{file=~".*turnpost-backup.prom"} < 26 * 3600)
        for: 10m
        annotations:
          summary: No backup is known from the last 26 hours. Run `journalctl -u turnpost-backup`.

      - alert: TurnpostDiskFilling
        expr: node_filesystem_avail_bytes / node_filesystem_size_bytes < 0.1 and node_filesystem_readonly == 0
        for: 10m
        annotations:
          summary: "{{ $labels.mountpoint }} is over 90% full. On a full disk, nobody can move."
