"""Runs the lotgen command from a checkout: `python cli.py --date 2027-01-01`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "generator"))

if __name__ == "__main__":
    try:
        from lotgen.commands.main import main
    except ModuleNotFoundError as error:
        sys.exit(f"{error.name} is not installed. Use `make run`, or first run `pip install -e .`")
    main()
