"""The GraphQL API and the other HTTP routes."""
