"""Zantar, a card game for two. docs/zantar.md gives the rules."""
