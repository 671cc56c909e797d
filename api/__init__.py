"""What serves HTTP: the REST API, access to it, the console and metrics. `app` puts them together."""
