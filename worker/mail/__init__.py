"""Composing, sending and receiving mail."""
