"""The best move in a position, and why."""
