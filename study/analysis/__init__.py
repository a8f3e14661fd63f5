"""Pure functions over a table of runs: summaries, tests, curves and windows."""
