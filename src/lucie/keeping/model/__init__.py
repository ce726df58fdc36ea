"""What is kept of a player's games: values and their rules, with no store and no clock."""
