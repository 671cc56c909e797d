"""The web console: pages drawn on the server, which a small script keeps up with the log."""
