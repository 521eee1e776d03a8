"""What a player can ask for by mail. `table` lists it all."""
