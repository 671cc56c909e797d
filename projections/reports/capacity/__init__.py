"""The capacity report. `find.py` reads each node, `sweep.py` follows its cards, and `sums.py` makes the rows."""
