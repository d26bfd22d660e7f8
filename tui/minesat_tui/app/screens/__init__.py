"""The board's screen, and the dialogs over it."""
