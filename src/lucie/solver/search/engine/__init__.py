"""One best-first search, which runs whatever its `SearchConfig` switches on."""
