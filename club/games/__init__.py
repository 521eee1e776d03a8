"""Games between two seats: their turns, clocks, offers and history."""
