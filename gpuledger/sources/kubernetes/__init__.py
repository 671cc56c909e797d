"""Recording a Kubernetes cluster in the ledger, and guarding its scheduler."""
