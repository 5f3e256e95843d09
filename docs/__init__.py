"""The manual. It is installed with the program, whose Help shows it."""

from pathlib import Path

FOLDER = Path(__file__).parent
