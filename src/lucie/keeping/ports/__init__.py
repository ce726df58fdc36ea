"""What a host hands in: a `Player`, with a store, a cache, a clock and randomness."""
