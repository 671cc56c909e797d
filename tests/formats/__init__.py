"""What a release stored opens, whole, in every later one. Each folder here is one format, as a release wrote it."""
