"""Attacks on other characters. One description gives both the throw and the odds."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from ...dice import Roller
from ...errors import InputError
from ...numbers import counted, odds_percent
from ..model.character import Character
from ..model.move import Move
from ..rules.sheet import Sheet
from .chances import MadeRoll, TableThrower, Thrower, chances
from .moves import Action, Fighter, FighterId, Line, Offer, Offers, Outcome, Play
from .results import dice_thrown


class Impact(Struct, frozen=True):
    """What an attack came to on one target. A game adds what it needs to apply it."""

    hit: bool = False
    damage: int = 0
    """What gets through, for the chart."""
    harms: bool = False
    """Whether it takes anything off a pool."""
    downs: bool = False
    """Whether it puts the target out of the fight."""


class AttackOdds(Struct, frozen=True):
    hit: Fraction
    harm: Fraction
    down: Fraction | None
    """None if the target's sheet cannot say when it is out."""
    damage: Mapping[int, Fraction]
    """The chance of each amount that gets through, the least first."""
    is_estimate: bool = False
    """Whether all but `hit` come from trials, as there were too many cases to count."""


def chances_text(odds: AttackOdds) -> dict[str, str]:
    about = "≈ " * odds.is_estimate
    down = "—" if odds.down is None else about + odds_percent(odds.down)
    return {"Hit": odds_percent(odds.hit), "Harm": about + odds_percent(odds.harm), "Down": down}


class Effect(Struct, frozen=True):
    """What an `Impact` does to its target."""

    character: Character
    text: str
    """Without the names of the attack or the target: “hit for 7. END 6, STR 12.”"""
    lines: tuple[Line, ...] = ()
    """One for each shot, if there are several."""
    offers: Offers = ()
    held_by: str = ""
    """The id of a condition that it has put on, and that ends when the attacker is harmed."""
    until_turn: str = ""
    """The id of one that ends at the attacker's next turn."""


ImpactT = TypeVar("ImpactT", bound=Impact)


class Strike(Generic[ImpactT]):
    """An attack on one target, with every number read from the two sheets.

    `hits` and `resolve` run along every path of their dice, so they make no sheets and no text.
    """

    can_down = True

    def __init__(self, target: Fighter) -> None:
        self.target = target

    def hits(self, dice: Thrower) -> bool:
        """The first stage of `resolve`."""
        raise NotImplementedError

    def resolve(self, dice: Thrower) -> ImpactT:
        raise NotImplementedError

    def apply(self, impact: ImpactT, character: Any, dice: TableThrower) -> Effect:
        """`character` is the target as it now is. Dice thrown here are no part of the odds."""
        raise NotImplementedError

    def describe(self) -> str:
        """The numbers that decide it, in a few words: “Attack 13 against dodge 9”."""
        return ""

    def describe_with(self, odds: AttackOdds) -> str:
        """With any chance that matters besides those to hit, harm and down."""
        return self.describe()

    def hit_chance(self) -> Fraction:
        return chances(self.hits).get(True, Fraction())

    def impact_chances(self) -> Mapping[Impact, Fraction]:
        """Override this to fold many shots by stages, where every path would be too many."""
        return chances(self.resolve)

    def estimated_chances(self) -> Mapping[Impact, Fraction]:
        """For when `impact_chances` has too many cases. Empty if there is no estimate either."""
        return {}

    def odds(self) -> AttackOdds:
        try:
            return self._odds_from(self.impact_chances())
        except InputError:
            if not (estimate := self.estimated_chances()):
                raise
            return replace(self._odds_from(estimate), is_estimate=True)

    def _odds_from(self, impacts: Mapping[Impact, Fraction]) -> AttackOdds:
        hit = harm = down = Fraction()
        damage = defaultdict[int, Fraction](Fraction)
        for impact, chance in impacts.items():
            hit += chance if impact.hit else 0
            harm += chance if impact.harms else 0
            down += chance if impact.downs or self.target.out else 0
            damage[impact.damage] += chance
        return AttackOdds(hit, harm, down if self.can_down else None, dict(sorted(damage.items())))


class Reaction(Offer, frozen=True):
    """An offer that takes its attack back and makes it again, changed: a reroll, or a Shield."""

    afresh: tuple[tuple[FighterId | None, str], ...] = ()
    """The rolls to make again, each by its target (None for all) and its name. The rest stand."""


class TargetedAttack(Action, frozen=True, kw_only=True):
    """Declare `attack` again as the form's first field. The window asks for `targets` itself."""

    title: ClassVar[str] = "Attack a target"
    for_each: ClassVar[bool] = False

    attack: str = ""
    """Which of the attacker's weapons, spells or the like."""
    targets: tuple[FighterId, ...] = ()
    kept: tuple[MadeRoll, ...] = ()
    """For a `Reaction`, the rolls that stand."""
    rerolled: tuple[MadeRoll, ...] = ()
    """And those that have given way to a reroll, which the result still shows."""

    def name(self, sheet: Sheet[Any]) -> str:
        """Of the weapon. Raises `InputError` if there is none."""
        raise NotImplementedError

    def strikes(self, sheet: Sheet[Any], targets: Sequence[Fighter]) -> Sequence[Strike[Any]]:
        """One for each target. Raises `InputError` if it cannot be made, saying why."""
        raise NotImplementedError

    def conclude(
        self,
        sheet: Sheet[Any],
        outcome: Outcome,
        impacts: Sequence[tuple[Any, Any]],
        dice: TableThrower,
    ) -> Outcome:
        """Add and tell what befalls the attacker. `impacts` come with their strikes."""
        return outcome

    def asks_against(self, key: str, sheet: Sheet[Any], targets: Sequence[Fighter]) -> bool:
        """`asks`, for a form that knows its targets. Override it to ask for what they lack."""
        return self.asks(key, sheet)

    def most_targets(self, sheet: Sheet[Any]) -> int:
        return 1

    def part(self, sheet: Sheet[Any]) -> str:
        """The id of the joined part that makes it, if one does."""
        return ""

    def is_friendly(self, sheet: Sheet[Any]) -> bool:
        """Whether it is meant for one's own side, as healing is."""
        return False

    def single(self, sheet: Sheet[Any]) -> Self:
        """One blow or shot of it, with no modifier for the situation."""
        return self

    def without_target(self, sheet: Sheet[Any]) -> Move | None:
        """The roll or action that makes it at someone who has no sheet."""
        return None

    def needed_first(self, sheet: Sheet[Any]) -> Move | None:
        """An action without which it cannot be made, such as reloading."""
        return None

    def strikes_in(self, sheet: Sheet[Any], play: Play) -> Sequence[Strike[Any]]:
        """`strikes` at the chosen targets, if they can be attacked."""
        name, most = self.name(sheet), self.most_targets(sheet)
        if not self.targets:
            raise InputError("Choose a target.")
        if len(self.targets) > most:
            raise InputError(f"{name} reaches {counted(most, 'target')} at most.")
        if not all(target in play.fighters for target in self.targets):
            raise InputError("That target is no longer here. Choose another.")
        return self.strikes(sheet, [play.fighters[target] for target in self.targets])

    def apply(self, sheet: Sheet[Any], play: Play) -> Outcome:
        return self.carry_out(sheet, self.strikes_in(sheet, play), play.dice)

    def carry_out(
        self, sheet: Sheet[Any], strikes: Sequence[Strike[Any]], roller: Roller
    ) -> Outcome:
        dice = TableThrower(roller, self.kept)
        name, several = self.name(sheet), len(strikes) > 1
        views = [dice.against(s.target.id, f"{s.target.name}: " * several) for s in strikes]
        impacts = [(each, each.resolve(view)) for each, view in zip(strikes, views, strict=True)]
        outcome, said = Outcome(sheet.character, ""), []
        for (strike, impact), view in zip(impacts, views, strict=True):
            target, key = strike.target, strike.target.id.key
            effect = strike.apply(impact, outcome.others.get(key, target.sheet.character), view)
            said.append(told := f"{target.name}: {effect.text}")
            whose = f"{target.name} · " * several
            shots = (replace(line, text=whose + line.text) for line in effect.lines)
            outcome = replace(
                outcome,
                others={**outcome.others, key: effect.character},
                entries={
                    **outcome.entries,
                    key: f"{outcome.entries.get(key, name + ' at')} {told}",
                },
                lines=(*outcome.lines, *shots, Line(told, impact.hit)),
                offers=outcome.offers + effect.offers,
                hit=outcome.hit + (target.id,) * impact.hit,
                holds=outcome.holds + ((key, effect.held_by),) * bool(effect.held_by),
                until_turn=outcome.until_turn
                + ((key, effect.until_turn),) * bool(effect.until_turn),
            )
        outcome = self.conclude(sheet, outcome, impacts, dice)
        seen = [f"{each.target.name}: {_as_seen(impact)}" for each, impact in impacts]
        text, entry = (
            " ".join([name, "at", *each, *outcome.text.split()]) for each in (said, seen)
        )
        offers = tuple(_keeping(offer, dice.rolls()) for offer in outcome.offers)
        rolls = _dice_told(strikes, dice.rolls(), self.rerolled)
        return replace(outcome, text=text, entry=entry, offers=offers, dice=rolls)


def _as_seen(impact: Impact) -> str:
    """For the attacker's journal. A player reads that, and an enemy's numbers may be secret."""
    if not impact.hit:
        return "miss."
    hit = f"hit, doing {impact.damage} damage" if impact.damage else "hit"
    return f"{hit}, down." if impact.downs else f"{hit}."


def _keeping(offer: Offer, rolls: Sequence[MadeRoll]) -> Offer:
    if not (isinstance(offer, Reaction) and isinstance(offer.move, TargetedAttack)):
        return offer
    kept = tuple(roll for roll in rolls if (roll.against, roll.name) not in offer.afresh)
    rerolled = (*offer.move.rerolled, *(roll for roll in rolls if roll not in kept))
    return replace(offer, move=replace(offer.move, kept=kept, rerolled=rerolled))


def _dice_told(
    strikes: Sequence[Strike[Any]], rolls: Sequence[MadeRoll], rerolled: Sequence[MadeRoll]
) -> str:
    """A line for each target: the numbers that decided it, and its dice."""
    several, thrown = len(strikes) > 1, defaultdict[Hashable, list[str]](list)
    names = {each.target.id: f"{each.target.name}: " * several for each in strikes}
    for roll in rolls:
        tries = [
            each for each in rerolled if (each.against, each.name) == (roll.against, roll.name)
        ]
        prefix = names.get(cast(FighterId, roll.against), "")
        said = (
            dice_thrown([replace(t, purpose=t.purpose.removeprefix(prefix)) for t in each.thrown])
            for each in (*tries, roll)
        )
        if roll.thrown:
            thrown[roll.against if several else None].append(", rerolled as ".join(said))
    lines = [" · ".join(thrown[None])] * several
    for strike in strikes:
        if own := thrown[strike.target.id if several else None]:
            lines.append(
                names[strike.target.id] + " · ".join(filter(None, [strike.describe(), *own]))
            )
    return "\n".join(filter(None, lines))
