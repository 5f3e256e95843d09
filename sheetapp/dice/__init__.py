"""Dice. One description gives both the roll and its exact odds."""

from .expressions import Constant, Dice, Divided, Highest, Keep, Pool, Rud, Then, d
from .notation import read_dice
from .odds import Odds
from .roller import Roller, Throw

__all__ = [
    "Constant",
    "Dice",
    "Divided",
    "Highest",
    "Keep",
    "Odds",
    "Pool",
    "Roller",
    "Rud",
    "Then",
    "Throw",
    "d",
    "read_dice",
]
