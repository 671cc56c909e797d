"""The tables that queries read, one module each, and what they share."""
