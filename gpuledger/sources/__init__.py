"""What turns the outside world into commands. A source reaches the ledger only through the client."""
