"""The reports, a module for each. They read projections, and never the log."""
