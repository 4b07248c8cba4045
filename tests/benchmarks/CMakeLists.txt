# Timings, as ratios to a peer in one run. They are never part of the tests.
