"""The commands that work on a whole log. `sources` and `heads` are what they share."""
