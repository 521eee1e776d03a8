"""Zantar in words and pictures."""
