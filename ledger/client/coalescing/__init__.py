"""Sending the calls that are made at the same time as one request. It lies below `exchange`, so each resends alone."""
