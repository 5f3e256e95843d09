"""A party: who is in it, in what order, and whose turn it is."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...errors import InputError
from ...numbers import Number, to_decimal
from ..model.character import C
from ..model.fields import LONGEST_LINE, Amount, Choice, titled
from ..play.moves import FighterId
from .log import ROUND, AttackMade, Hold, LogEntry, log_entry, with_entry

MOST_MEMBERS = 100
MOST_PLACES = 1000
"""Of members and their joined parts together."""
INITIATIVE = Amount(
    "Goes at", -9999, 9999, optional=True, help="Initiative in this fight. The highest goes first."
)
SIDE = Choice("Side", titled("blue", "red", "green", "gold", "violet", "grey"))
OWN_SIDE, ENEMY_SIDE, *_ = SIDE.options

Source = TypeVar("Source")
"""What stands for a member's character: its path or content in a file, or its open document."""


class PartyMember(Struct, Generic[Source], frozen=True):
    source: Source | FighterId
    """A joined part is given by its owner's id and its own row."""
    initiative: Decimal | None = None
    id: str = ""
    """Tells it from the others, across versions of the party."""
    has_gone: bool = False
    """Whether its turn in this round is over. The order cannot say, as it may change."""
    side: str = OWN_SIDE
    combined: tuple["PartyMember[Source]", ...] = ()
    """Those who have merged into it, and who come back when it splits."""
    is_out: bool = False
    """Whether the referee has said that it is out of the fight, whatever its sheet says."""

    @property
    def fighter_id(self) -> FighterId:
        return self.source if isinstance(self.source, FighterId) else FighterId(self.id)


def id_of(who: FighterId) -> str:
    """The id of the member that a character or a joined part is."""
    return f"{who.key}/{who.part}" if who.part else who.key


def everyone_in(members: Iterable[PartyMember[Source]]) -> Iterator[PartyMember[Source]]:
    """The members, and those who are combined in them."""
    for member in members:
        yield member
        yield from everyone_in(member.combined)


class Party(Struct, Generic[Source], frozen=True):
    """Methods take members by their index. `out` are those who are out of the fight."""

    members: tuple[PartyMember[Source], ...] = ()
    round: int = 0
    """0 outside a fight."""
    turn: int = 0
    latest_round: int = 0
    """If the turn has gone back a round, the round that conditions have already run down to."""
    attacks: tuple[AttackMade, ...] = ()
    """Those of this round and the one before."""
    holds: tuple[Hold, ...] = ()
    log: tuple[LogEntry, ...] = ()

    @property
    def acting(self) -> str:
        """The id of the member whose turn it is. Empty outside a fight."""
        return self.members[self.turn].id if self.round and self.members else ""

    @property
    def round_has_begun(self) -> bool:
        attacked = any(attack.round == self.round for attack in self.attacks)
        return attacked or any(member.has_gone for member in self.members)

    @property
    def goes_by_initiative(self) -> bool:
        return bool(self.round) and any(each.initiative is not None for each in self.members)

    def has(self, member_id: str) -> bool:
        return any(member.id == member_id for member in self.members)

    def with_ids(self) -> Self:
        """Each member with an id of its own; its number, if the file gave none."""
        given, used = {member.id for member in everyone_in(self.members)}, set[str]()

        def identified(member: PartyMember[Source], number: int) -> PartyMember[Source]:
            member_id = member.id or str(number)
            while member_id in used or (member_id != member.id and member_id in given):
                member_id += "+"
            used.add(member_id)
            inside = tuple(identified(each, number) for each in member.combined)
            return replace(member, id=member_id, combined=inside)

        return replace(self, members=tuple(map(identified, self.members, count(1))))

    def added(self, members: Sequence[PartyMember[Source]]) -> Self:
        party = replace(self, members=(*self.members, *members))
        check_size(party.size)
        return party

    @property
    def size(self) -> int:
        """Joined parts do not count, and those who are combined do."""
        return sum(not each.fighter_id.part for each in everyone_in(self.members))

    def removed(self, indexes: Collection[int], out: Collection[int] = ()) -> Self:
        """Their parts go too. If one of them has the turn, it passes to the next who stays."""
        owners = {self.members[n].id for n in indexes}
        parts = (n for n, each in enumerate(self.members) if each.fighter_id.key in owners)
        leaving = {*indexes, *(n for n in parts if self.members[n].fighter_id.part)}
        staying = [n for n in range(len(self.members)) if n not in leaving]
        if not staying:
            return type(self)(log=self.log)
        passed_over = leaving if set(staying) <= set(out) else {*leaving, *out}
        party = self.turn_passed(1, passed_over) if self.round and self.turn in leaving else self
        return party._reordered(staying)

    def with_parts(self, parts: Mapping[str, Collection[str]]) -> Self:
        """A place for each of the members' joined parts, given by owner, and for no others."""
        ids = [member.fighter_id for member in self.members]
        owners = [key for key, part in ids if not part]
        # The parts of an owner whose file is missing keep their places, as it does.
        gone = [
            n
            for n, (key, part) in enumerate(ids)
            if part and (key not in owners or part not in parts.get(key, [part]))
        ]
        party = self.removed(gone) if gone else self
        for who in (FighterId(key, part) for key in owners for part in parts.get(key, ())):
            if who not in ids:
                at = max(
                    n for n, each in enumerate(party.members) if each.fighter_id.key == who.key
                )
                new = replace(
                    party.members[at], source=who, id=id_of(who), combined=(), is_out=False
                )
                party = party._inserted(at + 1, [new])
        return party

    def with_side(self, indexes: Collection[int], side: str) -> Self:
        """A character and its joined parts are on one side."""
        owners = {self.members[n].fighter_id.key for n in indexes}
        members = (replace(m, side=side) if m.fighter_id.key in owners else m for m in self.members)
        return replace(self, members=tuple(members))

    def with_out(self, indexes: Collection[int], is_out: bool) -> Self:
        members = (
            replace(m, is_out=is_out) if n in indexes else m for n, m in enumerate(self.members)
        )
        return replace(self, members=tuple(members))

    def is_marked_out(self, who: FighterId) -> bool:
        """A joined part is out with its character."""
        return any(each.is_out and each.id in (who.key, id_of(who)) for each in self.members)

    def combined(self, ids: Sequence[str], new: PartyMember[Source]) -> Self:
        """One member in place of several, where the earliest was. It takes their whole turn."""
        at = {member.id: n for n, member in enumerate(self.members)}
        inside = tuple(self.members[at[each]] for each in ids if each in at)
        has_turn = bool(self.round) and self.members[self.turn].fighter_id.key in ids
        waiting = tuple(replace(each, initiative=None, has_gone=False) for each in inside)
        first = min(inside, key=self.members.index)
        new = replace(first, source=new.source, id=new.id, combined=waiting)
        party = self._inserted(at[first.id], [replace(new, has_gone=bool(self.round))])
        party = party.with_turn(at[first.id]) if has_turn else party
        party = party.removed([n for n, each in enumerate(party.members) if each.id in ids])
        check_size(party.size)
        return party

    def split(self, index: int) -> Self:
        """Those combined in a member come back in its place, with what is left of its turn."""
        whole = self.members[index]
        same = {"initiative": whole.initiative, "has_gone": whole.has_gone, "side": whole.side}
        party = self._inserted(index + 1, [replace(each, **same) for each in whole.combined])
        party = party.with_turn(index + 1) if self.acting == whole.id else party
        return party.removed([index])

    def logged(self, who: str, what: str, text: str = "", dice: str = "") -> Self:
        return replace(self, log=with_entry(self.log, log_entry(self.round, who, what, text, dice)))

    def with_member(self, index: int, member: PartyMember[Source]) -> Self:
        return replace(self, members=(*self.members[:index], member, *self.members[index + 1 :]))

    def moved(self, index: int, to: int) -> Self:
        order = [n for n in range(len(self.members)) if n != index]
        order.insert(max(to, 0), index)
        return self._reordered(order)

    def with_initiative(self, index: int, number: Decimal | None) -> Self:
        """Only this member moves, so that the referee's own ordering of the rest holds."""
        if number == self.members[index].initiative:
            return self
        member = replace(self.members[index], initiative=number)
        others = self.members[:index] + self.members[index + 1 :]
        slower = (n for n, other in enumerate(others) if _rank(other) < _rank(member))
        return self.with_member(index, member).moved(index, next(slower, len(others)))

    def with_rolls(self, rolls: Iterable[Number | None]) -> Self:
        """Ordered by each member's roll; for None, by what was typed. Ties keep their order."""
        members = [
            member if roll is None else replace(member, initiative=_as_initiative(roll))
            for member, roll in zip(self.members, rolls, strict=True)
        ]
        order = sorted(range(len(members)), key=lambda n: _rank(members[n]), reverse=True)
        party = replace(self, members=tuple(members))._reordered(order)
        return party if party.round_has_begun else party.with_turn(0)

    def with_late_rolls(self, rolls: Iterable[Number | None]) -> Self:
        """As if each member's roll were typed in; for None, nothing."""
        party = self
        for member, roll in zip(self.members, rolls, strict=True):
            if roll is not None:
                index = [each.id for each in party.members].index(member.id)
                party = party.with_initiative(index, _as_initiative(roll))
        return party

    def with_turn(self, index: int) -> Self:
        """Whoever had the turn has yet to go."""
        if not self.members:
            return self
        party = self.with_member(index, replace(self.members[index], has_gone=False))
        return replace(party, round=max(self.round, 1), turn=index)

    def turn_passed(self, step: int, out: Collection[int] = ()) -> Self:
        """Forwards, to the first who has yet to go; or back, to the last who has gone."""
        everyone = range(len(self.members))
        able = [n for n in everyone if n not in out] or everyone
        if not (self.round and able):
            return self.with_turn(min(able, default=0))
        if step > 0:
            party = self.with_member(self.turn, replace(self.members[self.turn], has_gone=True))
            if waiting := [n for n in able if not party.members[n].has_gone]:
                return party.with_turn(waiting[0])
            return self._in_round(self.round + 1, able[0])
        if gone := [n for n, member in enumerate(self.members) if member.has_gone]:
            return self.with_turn(gone[-1])
        return self._in_round(self.round - 1, able[-1], gone=able[:-1]) if self.round > 1 else self

    def past(self, out: Collection[int]) -> Self:
        """If the turn is with one who is out, with the first who is in and has yet to go."""
        waiting = (n for n, each in enumerate(self.members) if n not in out and not each.has_gone)
        return self.with_turn(next(waiting, self.turn)) if self.turn in out else self

    def ended(self) -> Self:
        members = (replace(member, initiative=None, has_gone=False) for member in self.members)
        log = self.logged("", "The fight ends").log if self.round else self.log
        return type(self)(tuple(members), holds=self.holds, log=log)

    def _in_round(self, number: int, turn: int, gone: Collection[int] = ()) -> Self:
        members = tuple(replace(each, has_gone=n in gone) for n, each in enumerate(self.members))
        return replace(self, members=members, round=min(number, ROUND.high), turn=turn)

    def _inserted(self, at: int, new: Sequence[PartyMember[Source]]) -> Self:
        turn = self.turn + len(new) * bool(self.round and at <= self.turn)
        return replace(self, members=(*self.members[:at], *new, *self.members[at:]), turn=turn)

    def _reordered(self, order: list[int]) -> Self:
        """The turn stays with its member, unless the fight has yet to begin."""
        members = tuple(self.members[n] for n in order)
        begun = self.round > 1 or self.turn or self.round_has_begun
        return replace(self, members=members, turn=order.index(self.turn) if begun else 0)


def check_size(members: int, places: int = 0) -> None:
    if places > MOST_PLACES:
        raise InputError(f"A party holds {MOST_PLACES:,} members and joined parts at most.")
    if members > MOST_MEMBERS:
        raise InputError(f"A party holds {MOST_MEMBERS} members at most.")


def numbered_copies(character: C, stem: str, copies: int, taken: Iterable[str]) -> list[C]:
    """“Biker 1”, “Biker 2”…, going on from the highest number taken. Each has a new journal."""
    stem = stem[: LONGEST_LINE - 12].rstrip()
    numbers = (re.fullmatch(rf"{re.escape(stem)} ([0-9]{{1,9}})", name) for name in taken)
    first = max((int(found[1]) for found in numbers if found), default=0) + 1
    return [
        replace(character, name=f"{stem} {n}", journal=()) for n in range(first, first + copies)
    ]


def without_number(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _as_initiative(roll: Number) -> Decimal:
    return to_decimal(min(max(roll, INITIATIVE.low), INITIATIVE.high), INITIATIVE.places)


def _rank(member: PartyMember[Source]) -> Decimal:
    return Decimal("-Infinity") if member.initiative is None else member.initiative
