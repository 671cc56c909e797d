# Every replica reports a cluster's figures, so rules take `max by (cluster)` and one fault is one alert.
groups:
  - name: gpuledger-grants
    rules:
      - alert: GpuLedgerConflictOpen
        expr: max by (cluster) (gpuledger_conflicts_open) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Workloads on GPUs with no room for them in {{ $labels.cluster }}: {{ $value }}."
          action: "`gpuledger conflicts` names both sides. Stop one of them."
      - alert: GpuLedgerGrantsStuckUnbound
        expr: max by (cluster) (gpuledger_grants_stuck_unbound) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Grants that hold GPUs and were never bound in {{ $labels.cluster }}: {{ $value }}."
          action: "Find out whether each workload started, then bind it or roll it back."
      - alert: GpuLedgerUndosOwed
        expr: max by (cluster) (gpuledger_undos_owed) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Steps of failed binds that are not undone in {{ $labels.cluster }}: {{ $value }}."
          action: "Those allocations take no new grant. Undo each step, and record it with `gpuledger undo`."
      - alert: GpuLedgerManyRollbacks
        expr: |
          max by (cluster) (increase(gpuledger_rollbacks_total[15m])) > 10
          and max by (cluster) (increase(gpuledger_rollbacks_total[15m]))
            > 0.2 * max by (cluster) (increase(gpuledger_grants_total[15m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "More than a fifth of the grants in {{ $labels.cluster }} are rolled back."
          action: "The allocation.rolled_back events have the errors."
      - alert: GpuLedgerGpusUnhealthy
        expr: max by (cluster) (sum by (cluster, instance) (gpuledger_gpus{state="unhealthy"})) > 0
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "Unhealthy GPUs in {{ $labels.cluster }}: {{ $value }}."
          action: "They take no new grant until they are marked healthy."
      - alert: GpuLedgerPaused
        expr: max by (cluster) (gpuledger_paused) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} is paused and grants nothing."
          action: "`gpuledger status` says why. Adopt what is running before `gpuledger resume`."

  - name: gpuledger-replicas
    rules:
      - alert: GpuLedgerDown
        expr: absent(gpuledger_database_up)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No replica can be scraped."
          action: "Check the replicas, and the token that Prometheus sends."
      - alert: GpuLedgerReplicaDown
        expr: up{job=~".*gpu-?ledger.*"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
          action: "Start it again, so that a standby is ready."
      - alert: GpuLedgerNoLeader
        expr: max by (cluster) (gpuledger_leader) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.cluster }} has no leader and takes no commands."
          action: "The replicas' logs say why none takes over."
      - alert: GpuLedgerDatabaseUnreachable
        expr: gpuledger_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach Postgres."
          action: "It reconnects by itself once Postgres is back."
      - alert: GpuLedgerIssuerFailing
        expr: max by (job) (gpuledger_issuers_failing) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The keys of an OpenID Connect issuer cannot be fetched, so sign-ins and new keys may fail."
          action: "The replicas' logs name the issuer, and say why."
      - alert: GpuLedgerLogBroken
        expr: max by (cluster) (gpuledger_halted) == 1
        labels: {severity: critical}
        annotations:
          summary: "A replica found the log of {{ $labels.cluster }} broken."
          action: "`gpuledger verify` names the first bad event."
      - alert: GpuLedgerFiguresMissing
        expr: max by (cluster) (gpuledger_figures_complete) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "No replica can read the figures of {{ $labels.cluster }}, so the alerts on its grants are blind."
          action: "The replicas' logs say why."
      - alert: GpuLedgerLeaderFlapping
        expr: max by (cluster) (increase(gpuledger_leader_changes_total[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: "The lead of {{ $labels.cluster }} keeps changing."
          action: "Look for restarts, or commits that take longer than --lease-seconds."
      - alert: GpuLedgerStandbyBehind
        expr: gpuledger_standby_lag_events > 10000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is {{ $value }} events behind in {{ $labels.cluster }}."
          action: "It must catch up before it can lead. Give it more CPU."
      - alert: GpuLedgerRequestsFailing
        expr: |
          sum by (job) (rate(gpuledger_requests_total{kind!~"other|coalesced", status=~"429|5.."}[5m]))
            > 0.01 * sum by (job) (rate(gpuledger_requests_total{kind!~"other|coalesced"}[5m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "More than 1% of requests are shed or fail."
          action: "The replicas log each with its request id."
      - alert: GpuLedgerCommandsSlow
        expr: |
          histogram_quantile(0.99,
            sum by (job, le) (rate(gpuledger_request_duration_seconds_bucket{kind="command"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "More than 1% of commands take over 250 ms."
          action: "Check Postgres's commit latency and the leader's CPU."
