"""Where an ask fits, or why it does not."""
