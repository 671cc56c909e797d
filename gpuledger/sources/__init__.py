"""What turns the outside world into commands. A source reaches the ledger only through the client.

It takes a copy of the ledger (`mirror` to follow all of it, `excerpt` to read a part once), compares that with what it
sees (`declarations`, for nodes), and sends the commands that make the two agree (`sending`).
"""
