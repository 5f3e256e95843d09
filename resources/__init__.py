"""Icons, the games' tables and the example characters."""

from pathlib import Path

FOLDER = Path(__file__).parent
