apiVersion: v2
name: gpu-ledger
description: Records a Kubernetes cluster's GPU allocations in a gpu-ledger, and can guard kube-scheduler with it.
type: application
version: 0.2.0
appVersion: "0.2.0"
