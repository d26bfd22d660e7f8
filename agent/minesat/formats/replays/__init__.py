"""Replays from the tournament clients. Each becomes a layout with a person's moves."""
