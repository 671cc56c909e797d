"""Answers in words: why an ask waits, what would let it in, and what an event did."""
