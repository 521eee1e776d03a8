"""What a correspondence club does: players, games, turns, clocks and notices."""

__version__ = "1.0.0"
