"""Keys, encodings and the commit script."""
