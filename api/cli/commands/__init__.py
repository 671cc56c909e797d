"""The commands, a family a module. Each is named in the table of `api.cli`."""
