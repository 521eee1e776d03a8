"""The GraphQL schema. A resolver converts input, calls the club and converts the result."""
