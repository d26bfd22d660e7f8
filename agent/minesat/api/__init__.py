"""The public functions. They check what a program hands in, and pass it on."""
