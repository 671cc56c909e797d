"""The history that Prometheus has kept of dcgm-exporter, as finished runs."""
