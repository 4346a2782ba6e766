"""Runs the lotgen command from a checkout: `python cli.py --date 2027-01-01`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "generator"))

if __name__ == "__main__":
    from lotgen.commands.main import main

    main()
