"""Commands: each takes a state, and returns the next. table.py lists them all."""
