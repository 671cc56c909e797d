"""The commands, a family a module. Each is named in `gpuledger.cli.table`."""
