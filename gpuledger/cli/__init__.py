"""The `gpuledger` command line. A command's module is imported only when it runs, so client commands start quickly."""
