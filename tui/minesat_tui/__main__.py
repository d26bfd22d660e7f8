import sys

from minesat_tui.cli import main

if __name__ == "__main__":
    sys.exit(main())
