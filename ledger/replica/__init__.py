"""Leading and following the clusters of one database."""
