"""Draughts in words, diagrams and pictures."""
