"""The shots or blows of one attack on one target: dodge, armour, Shield, and then the pools."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from ...dice import Dice, d
from ...engine import Check, Effect, Fighter, Impact, Line, Sheet, Strike, TableThrower, Thrower
from ...engine.play.chances import chances
from ...engine.play.checks import roll_under
from ...engine.play.volleys import tried_volleys, volley_chances
from ...numbers import half_up
from .character import Survivor
from .damage import (
    Wear,
    damaged,
    health_text,
    most_stopped,
    pieces_by_roll,
    through_armour,
    with_wear,
    worn_armour,
)
from .rolls import psychic_result
from .tables import POOLS, SKILL_DICE

Spot = tuple[int, ...]
"""The armour where a shot lands, by its places among the worn pieces."""


class Shot(Struct, frozen=True):
    spot: Spot | None = None
    """None for a miss."""
    through: int = 0
    stopped: Wear = ()


class Wounding(Impact, frozen=True):
    shots: tuple[Shot, ...] = ()
    shield: tuple[int, int] | None = None
    """If one was tried, what it stopped and what its failure cost."""


class WeaponStrike(Strike[Wounding]):
    """`names` has a name for each shot. All arrive together, so no wound lowers the dodge."""

    def __init__(
        self, target: Fighter, to_hit: Check, damage: Dice, names: Sequence[str], *, shield: bool
    ) -> None:
        super().__init__(target)
        self._sheet: Sheet[Survivor] = target.sheet
        self._to_hit, self._damage, self._names, self._shield = to_hit, damage, names, shield
        self._worn = worn_armour(self._sheet)
        end, strength, life = (self._sheet[f"{pool}.current"].count for pool in POOLS)
        self._until_down, self._until_dead = end + strength, end + strength + life
        self._beyond_help = self._until_dead + 1 + self._sheet["skills.shield.total"].count * shield

    @cached_property
    def _spots(self) -> list[Spot]:
        return [tuple(map(self._worn.index, hit)) for hit in pieces_by_roll(self._sheet)]

    def describe(self) -> str:
        shots = len(self._names)
        shield = f"; Shield {self._sheet['skills.shield.total'].text}" * self._shield
        return self._to_hit.title + f", {shots} times" * (shots > 1) + shield

    def hits(self, dice: Thrower, shot: str = "") -> bool:
        return dice.succeeds(self._to_hit, shot)

    def resolve(self, dice: Thrower) -> Wounding:
        shots, wear = [], (0,) * len(self._worn)
        for name in self._names:
            spot = self._aim(dice, name)
            shots.append(self._land(dice, name, spot, self._limits(spot, wear)))
            wear = _worn_by(shots[-1], wear)
        hit = any(shot.spot is not None for shot in shots)
        wounding = self._wound(dice, hit, sum(shot.through for shot in shots))
        return replace(wounding, shots=tuple(shots))

    def _aim(self, dice: Thrower, shot: str) -> Spot | None:
        return self._spot(dice, shot) if self.hits(dice, shot) else None

    def _spot(self, dice: Thrower, shot: str) -> Spot:
        if not any(self._spots):
            return ()
        return dice.decide(d(100), _named(shot, "coverage"), lambda n: self._spots[int(n) - 1])

    def _limits(self, spot: Spot | None, wear: Wear) -> tuple[int, ...]:
        return tuple(most_stopped(self._worn[n], wear[n]) for n in spot or ())

    def _land(self, dice: Thrower, shot: str, spot: Spot | None, limits: Sequence[int]) -> Shot:
        if spot is None:
            return Shot()
        return Shot(spot, *through_armour(self._rolled_damage(dice, shot), limits))

    def _rolled_damage(self, dice: Thrower, shot: str) -> int:
        return max(half_up(dice.total(self._damage, _named(shot, "damage"))), 0)

    def _wound(self, dice: Thrower, hit: bool, through: int) -> Wounding:
        shield = None
        if self._shield and through:
            total = self._sheet["skills.shield.total"].number
            check = roll_under("", SKILL_DICE, total)
            thrown = check.shifted(self._sheet.shift_of("skills.shield.chance")).dice
            power, backlash = dice.decide(thrown, "Shield", partial(psychic_result, total))
            shield = min(power, through), backlash
            through += backlash - shield[0]
        taken = min(through, self._until_dead)
        return Wounding(hit, taken, taken > 0, taken >= self._until_down, shield=shield)

    def hit_chance(self) -> Fraction:
        return 1 - (1 - super().hit_chance()) ** len(self._names)

    def impact_chances(self) -> Mapping[Impact, Fraction]:
        spots = chances(partial(self._aim, shot=""))

        @cache
        def landings(spot: Spot | None, limits: Wear) -> list[tuple[Shot, Fraction]]:
            found = chances(lambda dice: self._land(dice, "", spot, limits))
            return [(shot, chance * spots[spot]) for shot, chance in found.items()]

        def steps(place: "_Place", wear: Wear) -> Mapping[tuple[int, Wear], Fraction]:
            found: dict[tuple[int, Wear], Fraction] = {}
            for spot in place.spots:
                for shot, chance in landings(spot, self._limits(spot, wear)):
                    key = shot.through, place.remembered(_worn_by(shot, wear))
                    found[key] = found[key] + chance if key in found else chance
            return found

        places = [partial(steps, place) for place in self._places(list(spots))]
        totals = volley_chances(len(self._names), places, (0,) * len(self._worn), self._beyond_help)
        totals[0] = totals.get(0, 0) - (1 - self.hit_chance())
        return self._impacts(totals)

    def estimated_chances(self) -> Mapping[Impact, Fraction]:
        if len(self._names) == 1:
            return {}
        most = cache(lambda piece, worn: most_stopped(self._worn[piece], worn))

        def total_of(hits: Iterable[tuple[Spot, int]]) -> int:
            total, wear = 0, [0] * len(self._worn)
            for spot, damage in hits:
                through, stopped = through_armour(damage, [most(n, wear[n]) for n in spot])
                for n, amount in zip(spot, stopped, strict=True):
                    wear[n] += amount
                if (total := total + through) >= self._beyond_help:
                    return self._beyond_help
            return total

        hits = chances(lambda dice: (self._spot(dice, ""), self._rolled_damage(dice, "")))
        return self._impacts(tried_volleys(len(self._names), super().hit_chance(), hits, total_of))

    def _impacts(self, totals: Mapping[int, Fraction]) -> Mapping[Impact, Fraction]:
        """From the chance of hitting at least once, and getting each total past the armour."""
        impacts = defaultdict[Impact, Fraction](Fraction, {Wounding(): 1 - self.hit_chance()})
        for total, chance in totals.items():
            for impact, share in chances(partial(self._wound, hit=True, through=total)).items():
                impacts[impact] += chance * share
        return {impact: chance for impact, chance in impacts.items() if chance}

    def _places(self, spots: Sequence[Spot | None]) -> list["_Place"]:
        """Spots go together if they share a piece that this attack could wear out."""
        frail = {
            n
            for n, piece in enumerate(self._worn)
            if most_stopped(piece, most_stopped(piece) * (len(self._names) - 1))
            < most_stopped(piece)
        }
        places: list[_Place] = []
        for spot in spots:
            own = frail.intersection(spot or ())
            joined = [place for place in places if place.frail & own or place.frail == own]
            together = (spot, *(each for place in joined for each in place.spots))
            places = [place for place in places if place not in joined]
            places.append(_Place(together, own.union(*(place.frail for place in joined))))
        return places

    def apply(self, impact: Wounding, character: Survivor, dice: TableThrower) -> Effect:
        told = []
        for shot in impact.shots:
            pieces = [self._worn[n] for n in shot.spot or ()]
            character, stopped = with_wear(character, pieces, shot.stopped)
            damage = shot.through + sum(shot.stopped)
            told.append("miss" if shot.spot is None else ", ".join([f"hit for {damage}", *stopped]))
        hits = [shot.spot is not None for shot in impact.shots]
        text, lines = told[0], tuple[Line, ...]()
        if len(told) > 1:
            lines = tuple(map(Line, map("{}: {}".format, self._names, told), hits))
            through = f", {sum(shot.through for shot in impact.shots)} through" * impact.hit
            text = f"{sum(hits)} of {len(hits)} hit{through}"
        if not impact.hit:
            return Effect(character, f"{text}.", lines)
        if impact.shield:
            power, backlash = impact.shield
            failed = "the Shield failed" + f", for {backlash} more" * bool(backlash)
            text += f"; the Shield stopped {power}" if power else f"; {failed}"
        character = damaged(self._sheet, character, impact.damage)
        return Effect(character, f"{text}. {health_text(self._sheet, character)}", lines)


class _Place(Struct, frozen=True):
    spots: tuple[Spot | None, ...]
    frail: set[int]

    def remembered(self, wear: Wear) -> Wear:
        """Wear that cannot matter is forgotten, or the states would be too many."""
        return tuple([worn if n in self.frail else 0 for n, worn in enumerate(wear)])


def _worn_by(shot: Shot, wear: Wear) -> Wear:
    after = list(wear)
    for piece, stopped in zip(shot.spot or (), shot.stopped, strict=True):
        after[piece] += stopped
    return tuple(after)


def _named(shot: str, roll: str) -> str:
    return f"{shot} {roll}".strip().capitalize()
