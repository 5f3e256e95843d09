"""What the party table needs: a character's attacks, whether it is out, and enemies."""

from decimal import Decimal
from typing import Annotated

from msgspec.structs import replace

from ...dice import Roller
from ...engine import Amount, Choice, Combat, DiceText, Enemies, Pick, ReadyAttack, Sheet
from ...engine.model.character import FormulaText, title_of
from ...engine.rules.dice_text import shown_dice
from .attacks import UNARMED, BombAttack, SpellAttack, WeaponAttack, bombs_at_hand, weapons_at_hand
from .character import CONDITIONS, Level, Person, Spell
from .creation import random_person
from .poison import is_knocked_out
from .possessions import book_armour
from .tables import DISCIPLINES, HIGHEST_SPELL_LEVEL

_OURS = "Our own suggestion, as our copy of the rules lacks it."
_WT_PTS_A_POINT_STOPPED = 15
"""Our own figure: the book gives no weights, and armour with none would draw a warning."""


def _armours(sheet: Sheet[Person]) -> dict[str, str]:
    return {"": "None"} | {armour.name: armour.name for armour in reversed(book_armour())}


class RandomEnemies(Enemies, frozen=True, kw_only=True):
    help = "Our copy of the rules lacks Hit Points and spells. These are suggestions."

    level: Annotated[Decimal, Amount("Level", 0, 99)] = Decimal(1)
    discipline: Annotated[str, Choice("Discipline", {name: name for name in DISCIPLINES})] = (
        "Fighter"
    )
    armour: Annotated[str, Pick("Armour", _armours)] = "Leather"
    spell_damage: Annotated[str, DiceText("Spell damage", help=f"{_OURS} Empty for no spell.")] = (
        "2d6"
    )
    hit_points: Annotated[
        str, FormulaText("Hit Points", help=f"{_OURS} A number or a formula.")
    ] = "co + floor(total_level * 2)"

    def asks(self, key: str, sheet: Sheet[Person]) -> bool:
        if key == "spell_damage":
            return self.discipline.casefold() in HIGHEST_SPELL_LEVEL
        return key != "hit_points" or bool(sheet["hit_points"].fact)

    def make(self, blank: Sheet[Person], dice: Roller) -> Person:
        while not (person := random_person(dice, self.discipline)).weapons:
            pass  # Too weak or clumsy for any weapon.
        armour = tuple(
            replace(
                kind,
                weight=Decimal(_WT_PTS_A_POINT_STOPPED * sum(map(int, kind.protection.split()))),
            )
            for kind in book_armour()
            if kind.name == self.armour
        )
        own_formula = self.asks("hit_points", blank) and self.hit_points
        return replace(
            person,
            name=self.discipline,
            levels=(Level(name=self.discipline, level=self.level),),
            armour=armour,
            spells=self._spells(),
            overrides={"hit_points": self.hit_points} if own_formula else {},
        )

    def _spells(self) -> tuple[Spell, ...]:
        highest = HIGHEST_SPELL_LEVEL.get(self.discipline.casefold())
        if not (highest and self.spell_damage):
            return ()
        level = min(max(int(self.level), 1), highest)
        spell = Spell(name="Spell", discipline=self.discipline, level=level, char="co")
        return (replace(spell, damage=self.spell_damage),)


class PersonCombat(Combat):
    enemies = RandomEnemies

    def attacks(self, sheet: Sheet[Person], part: str) -> list[ReadyAttack]:
        weapons = [
            ReadyAttack(
                title_of(weapon),
                shown_dice(sheet.row("weapons", weapon.id), "damage"),
                WeaponAttack(attack=weapon.id),
            )
            for weapon in weapons_at_hand(sheet.character) or [UNARMED]
        ]
        spells = [
            ReadyAttack(row.name, shown_dice(row, "damage"), SpellAttack(attack=row.record.id))
            for row in sheet.rows("spells", Spell)
            if row.record.damage or row.record.char
        ]
        bombs = [
            ReadyAttack(row.name, f"{row.record.bomb}d6", BombAttack(attack=row.record.id))
            for row in bombs_at_hand(sheet)
            if row.record.quantity
        ]
        return weapons + spells + bombs

    def out(self, sheet: Sheet[Person], part: str) -> str:
        if sheet.character.condition or is_knocked_out(sheet):
            return CONDITIONS[sheet.character.condition or "unconscious"]
        left = sheet["hit_points_left"]
        return "Down" if not left.fact and left.number <= 0 else ""

    def supplies(self, sheet: Sheet[Person], part: str) -> list[str]:
        return [f"{row.name} ×{row['quantity'].text}" for row in bombs_at_hand(sheet)]
