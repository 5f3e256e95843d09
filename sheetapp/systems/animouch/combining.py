"""Several characters combine into one, which gets a sheet of its own."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from ...engine.model.character import title_of
from ...engine.model.fields import LONGEST_LINE, Allies, Field, Text
from ...engine.model.names import identifier
from ...engine.model.records import R, Record, identified, put, rewrite
from ...engine.play.moves import Action, Outcome, Play
from ...engine.rules.sheet import Scope, Sheet
from ...errors import InputError
from ...numbers import half_up
from .character import Abilities, Attack, Figure, Form, Skill
from .powers import active_form, is_out, is_spent, ranged_and_area
from .purchases import Bought, Owned, Points, Purchase, purchase_at
from .tables import ABILITY_COSTS, ATTACK_FORMS, ATTACK_STATS, MOVEMENT, STEP_COSTS
from .uses import if_limited, with_uses_spent

Merge = Callable[[Sequence[Purchase]], Purchase]
JOINED_NAMES = " + "
"""Between the names of the attacks that make one."""
_TEAM = Allies("With", when=lambda figure: figure.abilities.combining)


class Combine(Action, frozen=True, kw_only=True):
    title = "Combine"
    help = "Takes everyone's whole turn. The new sheet takes their places in a party."

    allies: Annotated[tuple[str, ...], _TEAM] = ()
    name: Annotated[str, Text("New name")] = ""

    def apply(self, sheet: Sheet[Figure], play: Play) -> Outcome:
        others = {key: play.others[key] for key in self.allies if key in play.others}
        team = [sheet, *others.values()]
        paid = [_after_combining(member) for member in team]
        if not others:
            raise InputError("Choose who to combine with. They need the Combining ability too.")
        names = " + ".join(title_of(member.character) for member in team)
        name = self.name or names[:LONGEST_LINE].strip()
        figure = replace(combined(team), name=name, description=f"Combined from {names}.")
        # Its members paid for it, so it is on budget whatever it comes to.
        result = sheet.recalculated(figure)
        cost = result["cost.total"].number
        pooled = (
            f"wounds {result['wounds.max'].text}, toughness {result['toughness.all'].text}, "
            f"healing {result['healing'].text}"
        )
        return Outcome(
            paid[0],
            f"{names} combined" + (f" into {self.name}" if self.name else "") + f": {pooled}.",
            others=dict(zip(others, paid[1:], strict=True)),
            created=replace(figure, budget=max(math.ceil(cost), 0)),
            merged=tuple(others),
        )


def _after_combining(member: Sheet[Figure]) -> Figure:
    figure = member.character
    if not figure.abilities.combining:
        raise InputError(f"{title_of(figure)} has not bought the Combining ability.")
    if is_out(member, member):
        raise InputError(f"{title_of(figure)} cannot combine: out of action.")
    return with_uses_spent(member, if_limited(member, "combining"))


def _without_what_runs_out(member: Sheet[Figure]) -> Sheet[Figure]:
    """Limited boosters and timed conditions stay behind, as in a total they would never end."""
    figure = member.character
    boosters = tuple(replace(row, active=row.active and not row.uses) for row in figure.boosters)
    lasting = tuple(row for row in figure.conditions if not row.time_left)
    return member.recalculated(replace(figure, boosters=boosters, conditions=lasting))


def combined(members: Sequence[Sheet[Figure]]) -> Figure:
    """The best initiative, avoidance and movement, and pooled toughness, wounds and healing."""
    team = list(map(_without_what_runs_out, members))
    forms = [active_form(member) for member in team]
    form = Form(name="Main", attacks=_attacks(forms))
    for key in ("initiative", *(f"movement.{mode}" for mode in MOVEMENT)):
        form = put(form, key, _best([_now(scope, key) for scope in forms]).stored())
    form = _with_defence(form, forms, "avoidance", _best)

    figures = [member.character for member in team]
    luck = {member: _now(member, "luck", "luck.bought") for member in team}
    luckiest = max(team, key=lambda each: (each["luck.current"].number, _average(luck[each])))
    figure = Figure(
        type="hero" if any(f.type == "hero" for f in figures) else figures[0].type,
        scale=figures[0].scale,
        permission=any(f.permission for f in figures),
        healing=_pooled([_now(member, "healing") for member in team]).stored(),
        wounds=_pooled([_now(member, "wounds", "wounds.max") for member in team]).stored(),
        luck=luck[luckiest].stored(),
        luck_rolled=luckiest.character.luck_rolled,
        luck_spent=luckiest.character.luck_spent,
        abilities=_abilities(team),
        skills=_skills(figures),
        forms=(form,),
        parts=tuple(replace(part, id="") for f in figures for part in f.parts),
    )
    return identified(rewrite(_with_defence(figure, team, "toughness", _pooled), _within_limits))


def _now(scope: Scope[Record], key: str, under: str = "") -> Purchase:
    """A purchase as it stands, with its boosters and modifiers."""
    purchase = Purchase() if is_spent(scope, key) else purchase_at(scope.record, key)
    return replace(purchase, points=half_up(scope[under or key].number))


def _average(purchase: Purchase) -> Fraction:
    return purchase.points + Fraction(7, 2) * purchase.dice


def _best(purchases: Sequence[Purchase]) -> Purchase:
    return max(purchases, key=lambda purchase: (_average(purchase), not purchase.uses))


def _added(purchases: Sequence[Purchase]) -> Purchase:
    """Their sum, which is limited if any part of it is."""
    limits = [purchase for purchase in purchases if purchase.uses and purchase.is_bought]
    scarcest = min(limits, key=lambda purchase: purchase.uses - purchase.used, default=Purchase())
    points, dice = sum(p.points for p in purchases), sum(p.dice for p in purchases)
    return replace(scarcest, points=points, dice=dice)


def _pooled(purchases: Sequence[Purchase]) -> Purchase:
    """The highest, plus half the sum of the others, rounded up."""
    highest, *others = sorted(purchases, key=_average, reverse=True)
    rest = _added(others)
    return _added([highest, replace(rest, points=-(-rest.points // 2), dice=-(-rest.dice // 2))])


def _with_defence(record: R, scopes: Sequence[Scope[Record]], defence: str, merge: Merge) -> R:
    """Toughness or avoidance, merged as it stands against each form of attack."""
    all_key = f"{defence}.all"
    general = merge([_now(scope, all_key) for scope in scopes])
    record = put(record, all_key, general.stored())
    for form in ATTACK_FORMS:
        key = f"{defence}.{form}"
        whole = merge([_added([_now(scope, all_key), _now(scope, key)]) for scope in scopes])
        points, dice = whole.points - general.points, max(whole.dice - general.dice, 0)
        points = max(points, 0) if defence == "toughness" else points
        extra = replace(whole, points=points, dice=dice)
        record = put(record, key, extra.stored() if extra.is_bought else 0)
    return record


def _attacks(forms: Sequence[Scope[Form]]) -> tuple[Attack, ...]:
    """Each member's strongest attack of a kind and form joins the others'. The rest are kept."""
    alike: dict[object, list[Attack]] = defaultdict(list)
    kept = []
    for form in forms:
        joined = set()
        strongest_first = sorted(form.rows("attacks"), key=lambda a: -_average(_now(a, "impact")))
        for row in strongest_first:
            stats = {stat: _now(row, stat).stored() for stat in ATTACK_STATS}
            attack = replace(row.record, id="", **stats)
            kind = ranged_and_area(row), attack.form, attack.effect, bool(attack.uses)
            if kind in joined or is_spent(row) or attack.effect in ("compulsion", "characteristic"):
                kept.append(attack)
            else:
                joined.add(kind)
                alike[kind].append(attack)
    return (*map(_joined, alike.values()), *kept)


def _joined(attacks: Sequence[Attack]) -> Attack:
    stats = {
        stat: (_added if stat == "impact" else _best)([purchase_at(a, stat) for a in attacks])
        for stat in ATTACK_STATS
    }
    name = JOINED_NAMES.join(dict.fromkeys(attack.name for attack in attacks))
    return replace(
        min(attacks, key=lambda attack: attack.uses - attack.used),
        name=name[:LONGEST_LINE].strip(),
        specific_area=any(attack.specific_area for attack in attacks),
        unhealable=any(attack.unhealable for attack in attacks),
        draining=any(attack.draining for attack in attacks),
        **{stat: purchase.stored() for stat, purchase in stats.items()},
    )


def _abilities(team: Sequence[Sheet[Figure]]) -> Abilities:
    """The book is silent here, so the combined character has whatever any member has."""
    owners = [member.character.abilities for member in team]
    mirror = max(owners, key=lambda has: (has.reflective == "all", bool(has.reflective)))
    merged = Abilities(reflective=mirror.reflective, reflective_uses=mirror.reflective_uses)
    for name in (*ABILITY_COSTS, "danger_sense", "untouchable", "involuntary"):
        owned = [getattr(has, name) for has in owners]
        merged = put(merged, name, max(owned, key=_uses_left))
    for name in STEP_COSTS:
        best = _best([_now(member, f"abilities.{name}") for member in team])
        merged = put(merged, name, best.stored())
    return replace(merged, combining=False)


def _uses_left(ability: Owned) -> float:
    """To rank abilities by: one that is not owned comes below one that is used up."""
    if isinstance(ability, Purchase):
        return max(ability.uses - ability.used, 0)
    return math.inf if ability else -1


def _skills(figures: Sequence[Figure]) -> tuple[Skill, ...]:
    lowest_first = sorted((s for f in figures for s in f.skills), key=lambda skill: skill.level)
    best = {(identifier(s.name), identifier(s.speciality)): s for s in lowest_first}
    return tuple(replace(best[key], id="") for key in sorted(best))


def _within_limits(field: Field, value: Bought) -> object:
    return field.parse(field.format(value)) if isinstance(field, Points) else value
