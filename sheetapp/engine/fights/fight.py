"""A party with its members' sheets. Each step gives a new one, with the characters that changed."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from ...dice import Roller
from ...numbers import Number, plain
from ..model.character import Character
from ..model.move import Move
from ..play.attacks import TargetedAttack
from ..play.moves import Action, Fighter, FighterId, Outcome, Play
from ..play.performing import journalled, perform
from ..play.results import dice_thrown
from ..ruleset import GameSheet
from .conditions import round_passed, without_condition
from .fighters import MARKED_OUT, check_able, fighter
from .log import MOST_LEFT, AttackMade, Hold
from .party import Party, PartyMember, Source, id_of


class Fight(Struct, Generic[Source], frozen=True):
    """`sheets` are by member id. Under other keys it can hold characters outside the party."""

    party: Party[Source]
    sheets: Mapping[str, GameSheet]
    changed: Mapping[str, Character] = {}
    worked_out: dict[str, GameSheet] = {}
    """The sheets of `changed`, as far as any step has needed them."""

    def sheet(self, key: str) -> GameSheet:
        if key not in self.changed:
            return self.sheets[key]
        if not (known := self.worked_out.get(key)) or known.character is not self.changed[key]:
            known = self.worked_out[key] = self.sheets[key].recalculated(self.changed[key])
        return known

    def fighter(self, member: PartyMember[Source]) -> Fighter | None:
        """None for a member whose file is missing."""
        who = member.fighter_id
        return self._fighter(who) if who.key in self.sheets else None

    def check_able(self, key: str, attack: TargetedAttack) -> None:
        check_able(self._fighter(self._attacker(key, attack)))

    def with_party(self, party: Party[Source], *, passing_over: bool = True) -> Self:
        """After any change to the party: parts get their places, and a new round has its effects.

        Unless it is not `passing_over`, the turn does not come to one who is out of the fight.
        """
        if self._is_new_opening_order(party):
            party = party.with_turn(0)
        fight = replace(self, party=with_parts(party, self.sheets))
        if passing_over and party.round and party.acting != self.party.acting:
            fight = replace(fight, party=fight.party.past(fight._out()))
        fight = fight._in_new_round(self.party)
        return (
            fight._with_holds_checked() if len(party.members) != len(self.party.members) else fight
        )

    def turn_passed(self, step: int) -> Self:
        fight = self.with_party(self.party)._with_holds_checked()
        fight = replace(fight, party=fight.party.turn_passed(step, fight._out()))
        fight = fight._in_new_round(self.party)
        # A new round's first turn is not settled while new initiative may yet be rolled.
        return fight._with_holds_checked() if fight.party.round == self.party.round else fight

    def without(self, indexes: Sequence[int]) -> Self:
        return self.with_party(self.party.removed(indexes, self._out()))

    def with_initiative(
        self, dice: Roller, *, only_each_round: bool = False, latecomers: Collection[str] = ()
    ) -> Self:
        """By each game's rule, where it has one; or only in games that roll it each round.

        With `latecomers`, only those members roll, and the rest keep their order.
        """
        fight, rolls, said, thrown = self.with_party(self.party), list[Number | None](), {}, {}
        for member in fight.party.members:
            rolls.append(None)
            keeps_its_own = latecomers and member.fighter_id.key not in latecomers
            if keeps_its_own or not (each := fight.fighter(member)):
                continue
            (key, part), sheet = each.id, fight.sheet(each.id.key)
            game = sheet.game
            if game.initiative and (game.combat.initiative_each_round or not only_each_round):
                first = len(dice.thrown)
                own = game.combat.part_initiative(sheet, part, dice) if part else None
                rolls[-1] = roll = game.initiative(sheet, dice) if own is None else own
                said[member.id] = f"{each.name}: {plain(roll)}"
                named = (replace(throw, purpose=each.name) for throw in dice.thrown[first:])
                thrown[member.id] = dice_thrown(list(named))
                if not each.out:
                    fight = fight.changing({key: game.combat.after_initiative(sheet, part)})
        ordered = fight.party.with_late_rolls if latecomers else fight.party.with_rolls
        fight = fight.with_party(ordered(rolls))._with_holds_checked()
        order = [member.id for member in fight.party.members if member.id in said]
        faces = " · ".join(thrown[each] for each in order if thrown[each])
        text = ", ".join(said[each] for each in order)
        return fight.logged("", "Initiative", text, faces) if said else fight

    def others(self, key: str) -> dict[str, GameSheet]:
        """Those that a character's action can reach: the rest of its game."""
        game = self.sheets[key].game
        return {
            k: self.sheet(k) for k, each in self.sheets.items() if k != key and each.game is game
        }

    def in_reach(self, key: str) -> dict[str, Fighter]:
        """`others`, by name and by whether they are out."""
        return {each: self._fighter(FighterId(each)) for each in self.others(key)}

    def play(self, key: str, dice: Roller, move: Move | None = None) -> Play:
        """A member of the party can attack only other members."""
        others, party = self.others(key), self.party
        by = id_of(self._attacker(key, move))
        earlier = [each for each in party.attacks if (each.by, each.round) == (by, party.round - 1)]
        fighters = {
            who: self._fighter(who, [a.attack for a in earlier if a.hit == id_of(who)])
            for who in self._targets(key, others)
        }
        return Play(dice, others, fighters)

    def prepared(self, key: str, move: Move) -> Move:
        """The form, counting the attacks that the member has made in this round."""
        if not self._counts(key, move):
            return move
        by, party = id_of(self._attacker(key, move)), self.party
        made = [each.made for each in party.attacks if (each.by, each.round) == (by, party.round)]
        return move.after_attacks(made[-1] if made else 0)

    def outcome(self, key: str, action: Action, dice: Roller, *, alone: bool = False) -> Outcome:
        """What the action would do; `alone`, with nobody else in reach. Raises `InputError`."""
        sheet = self.sheet(key)
        if isinstance(action, TargetedAttack):
            self.check_able(key, action)
        return perform(action, sheet, Play(dice) if alone else self.play(key, dice, action))

    def after(self, key: str, action: Action, outcome: Outcome, title: str, dice: str) -> Self:
        """With the outcome in the characters, their journals and the log."""
        written, is_attack = journalled(outcome), isinstance(action, TargetedAttack)
        fight = self._counted(key, action, outcome.hit)
        fight = fight.changing({**written.others, key: written.character})
        if self.party.has(key) and (self.party.round or is_attack):
            text = "\n".join(line.text for line in outcome.lines) or outcome.text
            who = fighter(self.sheet(key), self._attacker(key, action)).name
            fight = fight.logged(who, title, text, dice)
        by = id_of(self._attacker(key, action))
        new = [Hold(by=by, member=held, condition=row) for held, row in outcome.holds]
        new += [
            Hold(by=by, member=on or key, condition=row, until_turn_in=self.party.round + 1)
            for on, row in outcome.until_turn
        ]
        holds = {(each.member, each.condition): each for each in (*self.party.holds, *new)}
        if self.party.has(key):
            fight = replace(fight, party=replace(fight.party, holds=tuple(holds.values())))
        return fight._with_holds_checked()

    def after_roll(self, key: str, roll: Move, title: str, text: str, dice: str) -> Self:
        if not (self.party.round and self.party.has(key)):
            return self
        who = fighter(self.sheet(key), FighterId(key)).name
        return self._counted(key, roll).logged(who, title, text, dice)

    def logged(self, who: str, what: str, text: str = "", dice: str = "") -> Self:
        return replace(self, party=self.party.logged(who, what, text, dice))

    def changing(self, characters: Mapping[str, Character]) -> Self:
        now = {key: self.changed.get(key, self.sheets[key].character) for key in characters}
        new = {key: each for key, each in characters.items() if each is not now[key]}
        return replace(self, changed={**self.changed, **new})

    def _fighter(self, who: FighterId, hit_by: Sequence[str] = ()) -> Fighter:
        found = fighter(self.sheet(who.key), who, hit_by)
        is_marked = not found.out and self.party.is_marked_out(who)
        return replace(found, out=MARKED_OUT) if is_marked else found

    def _is_new_opening_order(self, party: Party[Source]) -> bool:
        """Whether it reorders a fight whose turn has only passed over those who are out."""
        old, new = ([each.id for each in p.members] for p in (self.party, party))
        if party.round != 1 or party.round_has_begun or old == new or set(old) != set(new):
            return False
        return self._out() >= set(range(self.party.turn))

    def _out(self) -> set[int]:
        fighters = map(self.fighter, self.party.members)
        return {n for n, each in enumerate(fighters) if each and each.out}

    def _attacker(self, key: str, move: Move | None) -> FighterId:
        return FighterId(
            key, move.part(self.sheets[key]) if isinstance(move, TargetedAttack) else ""
        )

    def _targets(self, key: str, others: Mapping[str, GameSheet]) -> Iterator[FighterId]:
        keys = [each.id for each in self.party.members] if self.party.has(key) else others
        for other in (each for each in keys if each in others):
            parts = others[other].game.combat.parts(others[other])
            yield from (FighterId(other, part) for part in ("", *parts))

    def _counts(self, key: str, move: Move) -> bool:
        """A roll out of turn is one that the referee has called for, and replaces no attack."""
        acting = self.party.acting
        return bool(acting and self.party.has(key)) and (
            isinstance(move, TargetedAttack) or acting == key
        )

    def _counted(self, key: str, move: Move, hit: Sequence[FighterId] = ()) -> Self:
        if not self._counts(key, move):
            return self
        made, party = move.attacks_made(self.sheet(key)), self.party
        if made is None and not isinstance(move, TargetedAttack):
            return self
        by, attack = id_of(self._attacker(key, move)), getattr(move, "attack", "")
        new = [
            AttackMade(round=party.round, by=by, attack=attack, hit=target, made=min(made or 0, 99))
            for target in list(map(id_of, hit)) or [""]
        ]
        recent = [each for each in party.attacks if each.round >= party.round - 1]
        return replace(self, party=replace(party, attacks=(*recent, *new)))

    def _in_new_round(self, before: Party[Source]) -> Self:
        """Conditions run down once for a round, however often the turn goes back over its end."""
        party, reached = self.party, max(before.round, before.latest_round)
        ahead = reached if 0 < party.round < reached else 0
        fight = replace(self, party=replace(party, latest_round=ahead))
        for member in party.members if party.round > max(reached, 1) else ():
            if member.id in self.sheets and (
                outcome := round_passed(sheet := fight.sheet(member.id))
            ):
                if outcome.text:
                    who = fighter(sheet, member.fighter_id).name
                    fight, outcome = fight.logged(who, "", outcome.text), journalled(outcome)
                fight = fight.changing({member.id: outcome.character})
        return fight

    def _with_holds_checked(self) -> Self:
        """End each hold whose time has come, or whose holder has gone or been harmed."""
        fight, party, kept = self, self.party, []
        holders = {member.id: member.fighter_id for member in party.members}
        for hold in (each for each in party.holds if each.member in self.sheets):
            held, holder = fight.sheet(hold.member), holders.get(hold.by)
            if not (row := held.row("conditions", hold.condition)):
                continue
            left = hold.holder_left
            if holder and holder.key in self.sheets:
                left = _first_pool(self.sheet(holder.key), holder.part)
            is_due = hold.by == party.acting and hold.until_turn_in <= party.round
            if not holder or (is_due if hold.until_turn_in else left < hold.holder_left):
                freed = without_condition(held.character, row.record.id)
                who = fighter(held, FighterId(hold.member)).name
                fight = fight.changing({hold.member: freed}).logged(who, "", f"Ended: {row.name}.")
            else:
                kept.append(replace(hold, holder_left=left))
        return replace(fight, party=replace(fight.party, holds=tuple(kept)))


def with_parts(party: Party[Source], sheets: Mapping[str, GameSheet]) -> Party[Source]:
    return party.with_parts({key: each.game.combat.parts(each) for key, each in sheets.items()})


def _first_pool(sheet: GameSheet, part: str) -> int:
    """What is left of it, for the character or a joined part."""
    combat = sheet.game.combat
    scope = sheet.row(combat.parts_table, part) if part else sheet
    pools = combat.part_pools if part else sheet.game.pools
    gauge = scope and pools.items and pools.items[0].cell(sheet, scope).gauge
    return min(max(math.ceil(gauge[0]), 0), MOST_LEFT) if gauge else 0
