"""Moves that name places, as FreeCell's players and Freecell Solver write them."""
