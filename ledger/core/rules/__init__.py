"""What each command means, by subject.

A rule reads the state and yields events, or raises a refusal. Each event is applied before the rule goes on, so the
rule sees its effect; a refusal takes back all that the command had yielded. A rule that yields nothing found a resend.
"""
