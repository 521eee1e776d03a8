"""The ways in: the GraphQL API, the web client and the commands."""
