# A made-up cluster, cut down from the form that `kubectl get nodes,pods -A -o yaml` prints.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-a
    labels:
      nvidia.com/gpu.product: NVIDIA-H100
  status:
    allocatable: {nvidia.com/gpu: "2"}
    capacity: {nvidia.com/gpu: "2"}
    conditions:
    - {type: Ready, status: "True"}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-b
    annotations:
      hami.io/node-nvidia-register: '[{"id":"GPU-7f3a","count":10,"devmem":24000,"devcore":100,"type":"NVIDIA-L4","health":true}]'
  status:
    allocatable: {nvidia.com/gpu: "10"}
    capacity: {nvidia.com/gpu: "10"}
    conditions:
    - {type: Ready, status: "True"}
- apiVersion: v1
  kind: Pod
  metadata:
    name: train
    namespace: vision
    creationTimestamp: "2025-03-04T09:00:00Z"
  spec:
    nodeName: gpu-a
    containers:
    - name: main
      resources:
        limits: {nvidia.com/gpu: "1"}
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: serve
    namespace: speech
    creationTimestamp: "2025-03-04T09:10:00Z"
    annotations:
      hami.io/vgpu-devices-allocated: GPU-7f3a,NVIDIA,16000,30:;
  spec:
    nodeName: gpu-b
    containers:
    - name: main
      resources:
        limits: {nvidia.com/gpu: "1", nvidia.com/gpumem: 16k, nvidia.com/gpucores: "30"}
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: notebook
    namespace: vision
    creationTimestamp: "2025-03-04T09:20:00Z"
    annotations:
      hami.io/vgpu-devices-allocated: GPU-7f3a,NVIDIA,12000,20:;
  spec:
    nodeName: gpu-b
    containers:
    - name: main
      resources:
        limits: {nvidia.com/gpu: "1", nvidia.com/gpumem: 12k, nvidia.com/gpucores: "20"}
  status:
    phase: Running
kind: List
