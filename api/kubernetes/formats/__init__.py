"""What each scheduler and device plugin writes on Kubernetes objects. One module a format, with no I/O."""
