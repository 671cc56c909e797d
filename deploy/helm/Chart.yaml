apiVersion: v2
name: gpu-ledger
description: An append-only ledger of GPU allocations, with a watcher that records a Kubernetes cluster in it.
type: application
version: 0.2.0
appVersion: "0.2.0"
