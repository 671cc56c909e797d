"""Sharing a replica among its callers, so that none starves another."""
