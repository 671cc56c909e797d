"""The short way for a single command that needs no waiting before it reaches the writer."""
