"""Draughts: one move generator, steered by the parameters of a rule set."""
