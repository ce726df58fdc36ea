"""Help that is read off the table by `rules` alone. It asks no solver, and is no assistance."""
