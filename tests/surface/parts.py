"""Each file of pins, and where its facts come from."""

from tests.surface import command_line, operations, python, rest

PARTS = {
    "routes": rest.routes,
    "console": rest.console,
    "fields": rest.fields,
    "refusals": rest.refusals,
    "events": rest.events,
    "command_line": command_line.commands,
    "python": python.names,
    "metrics": operations.metrics,
    "helm": operations.helm_values,
    "names": operations.names,
    "focus": operations.focus_columns,
    "sql": operations.sql_views,
}
