"""The records of what a character owns."""

from decimal import Decimal
from functools import partial
from typing import Annotated

from ...engine import (
    Amount,
    Belongings,
    Choice,
    Counter,
    DiceText,
    Flag,
    Link,
    ModifierList,
    Row,
    Text,
    Whole,
    catalogue,
    in_play,
)
from ...numbers import signed
from .notations import Protection
from .tables import HANDS, HIGHEST_SPELL_LEVEL, KEY, POTION_WEIGHT

HEAVIEST = 999_999
MOST_BOMB_DICE = 100
Weight = Annotated[Decimal, Amount("Wt", 0, HEAVIEST, help="Of one, in wt pts: ten to the pound.")]
TAKEN = {"inside": "Inside", "outside": "Outside"}


class Minutes(Counter):
    """A `Decimal`, as a melee round is a tenth of a minute."""

    places = 4


_MOUNT = Link("On", "mounts", none="Self", personal=True, help="Who carries it.")


class Possession(Row, frozen=True, kw_only=True):
    mount: Annotated[str, _MOUNT] = ""
    left_behind: Annotated[bool, Flag("Left behind", help="It is in no one's load.")] = False


class Gear(Possession, frozen=True, kw_only=True):
    quantity: Annotated[int, Counter("Qty", 0, 99_999)] = 1
    weight: Weight = Decimal(0)
    bomb: Annotated[
        int | None,
        Whole("Bomb d6", 1, MOST_BOMB_DICE, optional=True, help="For an acid or fire bomb."),
    ] = None


def book_bombs() -> list[Gear]:
    sizes = range(1, HIGHEST_SPELL_LEVEL["elementalist"] + 1)
    return [Gear(name=f"{kind} bomb {n}d6", bomb=n) for kind in ("Acid", "Fire") for n in sizes]


class Coins(Possession, frozen=True, kw_only=True):
    name: Annotated[str, Text("Coin", suggest=("Gold", "Silver", "Copper"), width=8)] = ""
    quantity: Annotated[int, Counter("Number", 0, 9_999_999, help="Each weighs 1 wt pt.")] = 0


class Weapon(Possession, frozen=True, kw_only=True):
    hands: Annotated[int, Whole("Hands", 1, 9)] = 1
    held_in: Annotated[str, Choice("Held in", {"": "Good hand", **HANDS})] = ""
    st: Annotated[int, Whole("St", help="The Strength that it needs.")] = 0
    dx_ph: Annotated[int, Whole("Dx", help="The Physical Dexterity that it needs.")] = 0
    parry: Annotated[int, Whole("Parry", -99, 99, style=signed)] = 0
    damage: Annotated[str, DiceText("Damage")] = ""
    price: Annotated[Decimal, Amount("Price", 0, 999_999, unit="GP")] = Decimal(0)
    weight: Weight = Decimal(0)


class Armour(Possession, frozen=True, kw_only=True):
    worn: Annotated[bool, Flag("Worn")] = True
    protection: Annotated[
        str,
        Protection("Stops", help="Damage stopped, by the hit location's last digit: 1 to 9, 0."),
    ] = "0 0 0 0 0 0 0 0 0 0"
    weight: Weight = Decimal(0)
    modifiers: Annotated[
        str,
        ModifierList(
            "Modifiers",
            when=lambda piece: piece.worn and not piece.left_behind,
            help="While it is worn.",
        ),
    ] = ""


class Potion(Possession, frozen=True, kw_only=True):
    quantity: Annotated[int, Counter("Doses")] = 1
    weight: Weight = Decimal(POTION_WEIGHT)
    oil: Annotated[bool, Flag("Oil", help="An oil can only be poured over oneself.")] = False
    taken: Annotated[str, in_play(Choice("At work", {"": "No", **TAKEN}))] = ""
    minutes: Annotated[Decimal, Minutes("Minutes left")] = Decimal(0)
    modifiers: Annotated[
        str,
        ModifierList("Modifiers", when=lambda potion: potion.taken, help="While it is at work."),
    ] = ""


class Ring(Row, frozen=True, kw_only=True):
    hand: Annotated[str, in_play(Choice("Hand", {"": "Not worn", **HANDS}))] = ""
    effect: Annotated[str, Text("Effect", help="In words. Numbers go under Modifiers.")] = ""
    modifiers: Annotated[
        str, ModifierList("Modifiers", when=lambda ring: ring.hand, help="While it is worn.")
    ] = ""


class Mount(Row, frozen=True, kw_only=True):
    ridden: Annotated[bool, Flag("Ridden", help="The rider and their load count too.")] = False
    capacity: Annotated[int, Whole("Capacity", 0, HEAVIEST, help="In wt pts.")] = 0
    walk: Annotated[Decimal, Amount("Walk ft/sec")] = Decimal(0)
    trot: Annotated[Decimal, Amount("Trot ft/sec")] = Decimal(0)
    canter: Annotated[Decimal, Amount("Canter ft/sec")] = Decimal(0)
    gallop: Annotated[Decimal, Amount("Gallop ft/sec")] = Decimal(0)
    walk_mph: Annotated[Decimal, Amount("Walk mph")] = Decimal(0)
    trot_mph: Annotated[Decimal, Amount("Trot mph")] = Decimal(0)
    canter_mph: Annotated[Decimal, Amount("Canter mph")] = Decimal(0)


def _at_hand(item: Possession) -> bool:
    return not item.left_behind


_carried = partial(Belongings, personal=["mount"], when=_at_hand)
BELONGINGS = {
    "coins": _carried("Coins", "coins", count="quantity"),
    "weapons": _carried("Weapons", "weapons", personal=["mount", "held_in"]),
    "armour": _carried("Armour", "armour", personal=["mount", "worn"]),
    "gear": _carried("Gear", "gear", count="quantity"),
    "potions": _carried(
        "Potions",
        "potions",
        count="quantity",
        personal=["mount", "taken", "minutes"],
        stays=lambda potion: potion.taken,
    ),
    "rings": Belongings("Rings", "rings", personal=["hand"]),
    "mounts": Belongings("Mounts", "mounts", personal=["ridden"], carries=True),
}

book_weapons = catalogue(KEY, "weapons", Weapon)
book_armour = catalogue(KEY, "armour", Armour)
book_mounts = catalogue(KEY, "mounts", Mount)
