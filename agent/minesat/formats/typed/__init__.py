"""Grids as people and programs type them, our own spelling and .mine files among them."""

from minesat.formats.typed.symbols import read
from minesat.formats.typed.writing import write_mine, write_text

__all__ = ["read", "write_mine", "write_text"]
