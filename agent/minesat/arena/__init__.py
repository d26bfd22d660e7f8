"""Batch runs: playing, measuring, storing and comparing."""
