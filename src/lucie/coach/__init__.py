"""The solver's answers in a player's terms. Advice is given on positions, never on deal numbers."""
