"""One mutation for each intent. Each calls one use case."""
