"""The second opinion on a log. Its tally shares the shapes of events with the rules, and none of their logic."""
