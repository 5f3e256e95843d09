"""Making a character: 9d10 for the stats, skill points, then rolls for a wish list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from ...dice import Roller
from ...engine import Action, Outcome, Play, Ranking, Sheet, Step, catalogue
from ...engine.model.records import RowT
from . import layout
from .character import Skill, Stats, Survivor, book_armour, book_equipment, book_weapons
from .tables import HIGHEST_SKILL, KEY, STATS
from .wishes import RollWishList, roll_for_wishes


def _rolled_stats(dice: Roller, best_first: Sequence[str]) -> Stats:
    rolls = sorted((dice.die(10, "Stats") for _ in STATS), reverse=True)
    return Stats(**dict(zip(best_first, rolls, strict=True)))


class RollStats(Action, frozen=True, kw_only=True):
    title = "Roll stats"

    order: Annotated[
        tuple[str, ...], Ranking("Best first", STATS, help="The highest die goes to the first.")
    ] = tuple(STATS)

    def apply(self, sheet: Sheet[Survivor], play: Play) -> Outcome:
        stats = _rolled_stats(play.dice, self.order)
        placed = ", ".join(f"{STATS[stat]} {getattr(stats, stat)}" for stat in self.order)
        return Outcome(replace(sheet.character, stats=stats), f"{placed}.")


_GEAR = layout.WEAPON_DETAILS, layout.WEAPON_LIMITS, layout.ARMOUR_DETAILS, layout.EQUIPMENT
STEPS = (
    Step(
        "Stats",
        "Roll 9d10 and place the results as you like, by putting the stats in order. "
        "CON, BOD and CHN make your hit points; REF, CRE and LOG, your skill points.",
        action=RollStats,
        cards=[layout.STATS],
    ),
    Step(
        "Skills",
        "Spend REF + CRE + LOG points, 10 at most on a skill. "
        "One point in a class lifts the rest of it from −1 to 0.",
        cards=layout.SKILL_CARDS,
    ),
    Step(
        "Wish list",
        "List all that you would like to own: five different weapons at most, and one of each "
        "unless it is small. The dice decide what you get.",
        cards=_GEAR,
    ),
    Step(
        "Scavenging",
        "Each wish needs a percentile roll above 20 (ancient), 45 (modern), 60 (large modern), "
        "80 (high tech) or 90 (large high tech). Laser sights have a roll of their own, as high "
        "tech. Guns then roll for their ammunition.",
        action=RollWishList,
        cards=_GEAR,
    ),
    Step(
        "Story",
        "Who are you, 27 years after the collapse? Type your name beside the portrait.",
        cards=[layout.PARTICULARS, layout.BACKGROUND],
        asks_for_name=True,
    ),
)


class Role(Struct, frozen=True):
    """What a random character of one sort is good at and wishes for, each best first."""

    name: str
    nationality: str
    names: tuple[str, ...]
    stats: tuple[str, ...]
    skills: tuple[str, ...]
    wishes: tuple[str, ...]


roles = catalogue(KEY, "roles", Role)


def _random_skills(favoured: Sequence[str], budget: int, dice: Roller) -> tuple[Skill, ...]:
    """The first of the `favoured` skills are the likeliest. None goes past the highest level."""
    points: Counter[str] = Counter()
    for _ in range(min(budget, len(favoured) * HIGHEST_SKILL)):
        open_skills = [skill for skill in favoured if points[skill] < HIGHEST_SKILL]
        points.update(dice.random.choices(open_skills, range(len(open_skills), 0, -1)))
    return tuple(replace(skill, points=points[skill.id]) for skill in Survivor().skills)


def spend_budget(sheet: Sheet[Survivor], dice: Roller) -> Survivor:
    role = next(role for role in roles() if role.name == sheet.character.role)
    budget = int(sheet["skill_points.total"].number)
    return replace(sheet.character, skills=_random_skills(role.skills, budget, dice))


def random_survivor(dice: Roller) -> Survivor:
    role = dice.random.choice(roles())
    others = [stat for stat in STATS if stat not in role.stats]
    stats = _rolled_stats(dice, [*role.stats, *dice.random.sample(others, len(others))])

    skills = _random_skills(role.skills, stats.ref + stats.cre + stats.log, dice)

    def wished(entries: Iterable[RowT]) -> tuple[RowT, ...]:
        return tuple(entry for entry in entries if entry.name in role.wishes)

    height = 150 + 2 * stats.bod + dice.random.randint(0, 25)
    wishes = Survivor(
        name=dice.random.choice(role.names),
        role=role.name,
        nationality=role.nationality,
        height=f"{height} cm",
        weight=f"{height - 118 + 3 * stats.bod} kg",
        stats=stats,
        skills=skills,
        weapons=wished(book_weapons()),
        armour=wished(book_armour()),
        equipment=wished(book_equipment()),
    )
    return roll_for_wishes(wishes, dice)[0]
