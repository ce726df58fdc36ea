"""How a search stands."""

WON = 1
EXHAUSTED = 0  # it has tried every position: a proof, if its `SearchConfig.can_prove_loss`
PAUSED = -1  # it has done the work that it was given, and can go on
FULL = -2  # its table has no more room
