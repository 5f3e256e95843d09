"""Making a character: the guided steps, and a random one that keeps to its budget."""

from msgspec.structs import replace

from ...dice import Roller
from ...engine import Step
from . import layout
from .attacks import attack_cost
from .character import (
    Abilities,
    Attack,
    Avoidance,
    Figure,
    Form,
    Movement,
    Skill,
    Toughness,
    book_attacks,
    book_skills,
)
from .tables import ABILITY_COSTS, BUDGETS, POINT_COSTS

STEPS = (
    Step(
        "Concept",
        "Give a name and a type, and as the budget the Character Points that the referee allows. "
        "Heroes carry the story, toughies are lieutenants and monsters, plebs come in groups and "
        "civvies flee.",
        cards=[layout.CONCEPT, layout.DESCRIPTION],
    ),
    Step(
        "Staying power",
        "Wounds cost 10 each. Toughness, the least damage that hurts, is 5 a point, or half that "
        "against one form. A hero must buy healing (5 a point), and may buy luck (10 a reroll).",
        cards=[layout.STAYING_POWER, layout.TOUGHNESS],
    ),
    Step(
        "Speed",
        "Initiative is 20 a point and avoidance 10; more than 3 and 2 are rare. An inch costs 1 to "
        "run or swim, 2 to leap and 3 to fly, and most plebs run 5. Add a second form for a "
        "transformer. Any number can be random (1d6) or limited (4, 2 uses).",
        cards=[layout.CHARACTERISTICS, layout.AVOIDANCE, layout.FORMS],
    ),
    Step(
        "Attacks",
        "An attack costs (2 × Impact + Knockback + Range) × (1 + Accuracy + Diameter). One die "
        "of impact is about a knife, and a handgun's range is 12 inches.",
        cards=[layout.ATTACKS],
    ),
    Step(
        "Abilities and skills",
        "Spend what is left. Danger sense multiplies the cost of avoidance, and reflection that of "
        "wounds. Each level of a skill costs its own number: level 3 is 1 + 2 + 3.",
        cards=[layout.ABILITIES, layout.SKILLS, layout.SENSES, layout.POINTS],
    ),
)

_NAMES = "Akane", "Daigo", "Hikaru", "Isamu", "Kaede", "Mirai", "Noboru", "Ren", "Sora", "Yuki"
_EPITHETS = "Blaze", "Comet", "Ironheart", "Nightfall", "Nova", "Tempest", "Thunder", "Zero"
_SPECIALITIES = {
    "Composition": "Poetry",
    "Driving": "Motorbikes",
    "Information Gathering": "Databases",
    "Musical Instrument": "Singing",
    "Social Behaviour": "Street gangs",
}


def random_figure(dice: Roller) -> Figure:
    """A hero on the usual budget. What the other purchases leave goes on wounds, then running."""
    pick = dice.random
    bought = {
        "initiative": pick.randint(0, 2),
        "avoidance": pick.randint(0, 2),
        "run": pick.randint(6, 10),
        "leap": pick.randint(0, 4),
        "fly": pick.choice((0, 0, 6)),
        "toughness": pick.randint(5, 9),
        "healing": pick.randint(1, 2),
        "luck": pick.randint(0, 2),
        "wounds": 3,
    }
    skills = tuple(
        Skill(name=skill.name, speciality=_SPECIALITIES.get(skill.name, ""), level=level)
        for level, skill in zip((3, 2, 1), pick.sample(book_skills(), 3), strict=True)
    )
    left = BUDGETS["hero"] - sum(POINT_COSTS[name] * points for name, points in bought.items())
    left -= sum(skill.level * (skill.level + 1) // 2 for skill in skills)

    attacks: list[Attack] = []
    plain = [a for a in book_attacks() if a.effect == "normal" and not a.draining]
    for attack in pick.sample(plain, len(plain)):
        cost = int(attack_cost(attack).number)
        if cost <= left and len(attacks) < 2 and not attack.specific_area:
            attacks.append(attack)
            left -= cost

    abilities = Abilities()
    gift = pick.choice(("camouflage", "scanner", ""))
    if gift and ABILITY_COSTS[gift] <= left:
        abilities, left = replace(abilities, **{gift: True}), left - ABILITY_COSTS[gift]

    wounds, inches = divmod(left, POINT_COSTS["wounds"])
    form = Form(
        name="Main",
        initiative=bought["initiative"],
        avoidance=Avoidance(all=bought["avoidance"]),
        movement=Movement(run=bought["run"] + inches, leap=bought["leap"], fly=bought["fly"]),
        attacks=tuple(attacks),
    )
    return Figure(
        name=f"{pick.choice(_NAMES)} {pick.choice(_EPITHETS)}",
        toughness=Toughness(all=bought["toughness"]),
        healing=bought["healing"],
        wounds=bought["wounds"] + wounds,
        luck=bought["luck"],
        abilities=abilities,
        forms=(form,),
        skills=skills,
    )
