"""Prints the schema: `python -m server.api.schema > schema.graphql`."""

from server.api.schema.build import schema_text

print(schema_text(), end="")
