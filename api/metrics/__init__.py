"""What Prometheus scrapes: what this replica counted, and what the projections say of each cluster."""
