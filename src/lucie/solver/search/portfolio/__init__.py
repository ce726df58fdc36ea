"""Which searches run, in what order and with what weights. This decides speed, never truth."""
