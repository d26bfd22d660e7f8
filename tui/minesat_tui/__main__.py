import sys

from minesat_tui.cli import command

if __name__ == "__main__":
    sys.exit(command())
