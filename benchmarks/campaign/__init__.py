"""The fault campaign: real replicas on a real Postgres, broken again and again under load, then checked."""
