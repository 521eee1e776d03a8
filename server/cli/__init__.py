"""The `goniec` command."""
