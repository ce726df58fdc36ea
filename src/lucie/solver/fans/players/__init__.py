"""The simulated players who do not search. Each is handed one deal, and knows of no other."""
