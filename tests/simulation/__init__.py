"""The real replicas, writer, forwarding and client in one process, on virtual time, from a seed."""
