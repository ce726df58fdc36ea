from hypothesis import settings

# Seeded, so that a failure repeats; no deadline, since speed is for the benchmarks.
settings.register_profile("lucie", derandomize=True, deadline=None, database=None)
settings.load_profile("lucie")
