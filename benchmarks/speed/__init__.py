"""The ledger against its peers, and against itself at other sizes."""
