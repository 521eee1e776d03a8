"""Portable Draughts Notation 3.0. docs/pdn.md says what is written and what is read."""
