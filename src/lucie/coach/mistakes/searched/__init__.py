"""A move of a game without odds: whether it gives up a win, and what the search shows of why."""
