"""The rules for combat: initiative, dodging, weapons and armour."""

import re
from collections import defaultdict

from ...engine import Scope, Sheet, Term, because, fixed, held, round_half_up, total, worked
from ...engine.names import identifier
from ...numbers import signed, with_unit
from . import tables
from .actions import Reload
from .attack_rolls import Attack, DamageRoll, Fire, damage_dice
from .character import Armour, Survivor, Weapon
from .rolls import Dodge


def combat(sheet: Sheet[Survivor]) -> None:
    sheet.define(
        "initiative",
        "Initiative",
        sheet["current.ref"],
        ruling="The highest current REF goes first, and the order then stays fixed.",
    )
    sheet.define("dodge", "Dodge", sheet["skills.acrobatics.total"], play=Dodge())
    sheet.define(
        "movement",
        "Movement",
        held((sheet["current.dex"] + sheet["skills.acrobatics.rating"]) * 10, low=0),
        style=with_unit("m"),
        ruling="We read “DEX+Acrobatics x 10” as (DEX + Acrobatics rating) × 10 metres a round.",
    )
    body = sheet["current.bod"]
    bonus = next((bonus for least, bonus in tables.DAMAGE_BONUS if body.number >= least), 0)
    sheet.define(
        "melee_bonus",
        "BOD bonus",
        worked(bonus, "the table's entry for {}", body),
        style=signed,
        ruling="Added to the damage of melee weapons, unarmed blows and bows.",
    )


def weapons(sheet: Sheet[Survivor]) -> None:
    skills = {skill.record.id: skill for skill in sheet.rows("skills")}
    for weapon in sheet.rows("weapons", Weapon):
        if skill := skills.get(weapon.record.skill):
            _attack(weapon, skill["total"])
        else:
            stat = sheet[f"current.{sheet.record.options.weapon_stat}"]
            _attack(weapon, stat - fixed(1, "with no skill"))
        _damage(sheet, weapon)
        _rate_of_fire(weapon)
        _ammunition(weapon)
    _weapon_limits(sheet)


def _attack(weapon: Scope[Weapon], score: Term) -> None:
    record, ruling = weapon.record, ""
    if record.ranged and tables.SIGHTS[record.sights]:
        score += fixed(tables.SIGHTS[record.sights], f"for {record.sights} sights")
    if record.long and not record.ranged:
        score += fixed(tables.LONG_WEAPON, "for its length")
    if record.attacks > 1:
        penalty = (record.attacks - 1) * -tables.EACH_LATER_ATTACK
        score -= fixed(penalty, f"for taking {record.attacks} attacks")
        ruling = "A slow strike has the penalty of the last attack that it uses up."
    weapon.define("attack", "Attack", score, ruling=ruling, play=Attack(weapon=record.id))


def _damage(sheet: Sheet[Survivor], weapon: Scope[Weapon]) -> None:
    record = weapon.record
    muscle = record.type in ("melee", "unarmed", "bow")
    working = sheet["melee_bonus"] if muscle else worked(0, "none for this type of weapon")
    bonus = weapon.define("damage_bonus", "Damage bonus", working, style=signed)
    if not record.damage:
        weapon.state("full_damage", "Damage", None, because("The weapon has no dice yet."))
        return
    dice = re.sub(r"\bd10/2\b", "½d10", str(damage_dice(weapon))).replace(" ", "")
    why = because("the weapon's {}", record.damage)
    if bonus.number:
        why = because("{} + {} ({})", why, bonus, bonus.working)
    weapon.state("full_damage", "Damage", dice, why, play=DamageRoll(weapon=record.id))


def _rate_of_fire(weapon: Scope[Weapon]) -> None:
    record, rate = weapon.record, weapon.entered("rate")
    text = rate.text + (f"/{record.attacks}" if record.attacks > 1 else "")
    strikes = ("shot" if record.ranged else "blow") + ("" if rate.number == 1 else "s")
    time = "an attack" if record.attacks == 1 else f"in {record.attacks} of a round's three attacks"
    why = because("{} {} {}", rate.text, strikes, time)
    fire = Fire(weapon=record.id) if record.ranged else None
    shown = f"{text} burst" if record.burst else text
    hint = "The button here fires a whole attack, with its ammunition and damage." if fire else ""
    weapon.state("rate_of_fire", "Rate of fire", shown, why, ruling=hint, play=fire)


def _ammunition(weapon: Scope[Weapon]) -> None:
    shots = weapon.entered("shots")
    if shots.number > 0:
        left = held(shots - weapon.entered("fired"), low=0)
        weapon.define("shots_left", "Shots left", left, play=Reload(weapon=weapon.record.id))


def _weapon_limits(sheet: Sheet[Survivor]) -> None:
    kinds: dict[str, list[Scope[Weapon]]] = defaultdict(list)
    for weapon in sheet.rows("weapons", Weapon):
        if weapon.record.type != "unarmed" and weapon.record.name and weapon.record.quantity:
            kinds[identifier(weapon.name)].append(weapon)
    if len(kinds) > tables.MOST_WEAPONS:
        sheet.warn("weapons", f"{len(kinds)} different weapons; the book allows five as a rule.")
    for alike in kinds.values():
        number, last = sum(weapon.record.quantity for weapon in alike), alike[-1]
        if last.record.size == "normal" and number > 1:
            last.warn("name", "Only one of a weapon is allowed, unless it is small or single-use.")
        elif number > tables.MOST_SMALL_WEAPONS:
            last.warn("name", "Ten of a small or single-use weapon are allowed at most.")


def armour(sheet: Sheet[Survivor]) -> None:
    worn = []
    for piece in sheet.rows("armour", Armour):
        coverage = piece.entered("coverage")
        hits = round_half_up(piece.entered("hits_per_percent") * coverage)
        hits = piece.define("hits", "Hits", hits, ruling="A half rounds up.")
        left = piece.define(
            "hits_left",
            "Hits left",
            held(hits - piece.entered("damage"), low=0),
            ruling="A blow takes off the least of its damage, the stopping power and these hits.",
        )
        if piece.record.worn and left.number > 0:
            worn.append(coverage)
    covered = held(total(worn), high=100)
    sheet.state(
        "armour_coverage",
        "Armour covers",
        with_unit("%")(covered.number),
        covered,
        ruling="Worn pieces with hits left. They overlap only once the whole body is covered.",
    )
