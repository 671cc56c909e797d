"""What the Helm chart runs before the replicas. Every step may be repeated, and may run in several pods at once."""
