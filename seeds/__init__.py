"""The data a new server starts from."""
