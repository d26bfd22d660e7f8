"""Grids as people and programs type them, our own spelling and .mine files among them.

Nothing is decided early. tables.py and arrays.py list the ways in which the text could be cut into
cells, symbols.py lists what the cells could mean, and choice.py lets the game pick among them.
"""

from minesat.formats.typed.choice import read
from minesat.formats.typed.writing import write_mine, write_text

__all__ = ["read", "write_mine", "write_text"]
