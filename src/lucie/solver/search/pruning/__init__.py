"""Rules that skip moves and lose no win, so a search that uses them can still prove a loss."""
