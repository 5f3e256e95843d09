"""Ryobi, the ronin of the Anarcha Australis rulebook, for that game's tests."""

import msgspec

from sheetapp.systems.anarcha_australis.character import book_weapons
from sheets import sheet_of

STATS = {"con": 7, "bod": 5, "ref": 8, "dex": 7, "att": 4, "chn": 6, "log": 5, "cre": 4, "cha": 2}
SKILLS = [
    {"name": "Martial Arts", "points": 6},
    {"name": "Affect Stat", "points": 6},
    {"name": "Shield", "points": 5},
]
KEVLAR = {"name": "Kevlar", "hits_per_percent": 1.5, "coverage": 35, "stopping_power": 6}


def ryobi(stats=(), **changes):
    """His sheet, with some stats or other parts of his file replaced."""
    character = {"name": "Ryobi", "stats": STATS | dict(stats), "skills": SKILLS}
    return sheet_of("anarcha-australis", **character | changes)


def weapon(name, /, **changes):
    """One of the book's weapons, as in a file."""
    (entry,) = (entry for entry in book_weapons() if entry.name == name)
    return msgspec.to_builtins(entry) | changes


def pools(sheet):
    return tuple(sheet[f"{pool}.current"].number for pool in ("end", "str", "lif"))
