"""An open party. Its members are open characters, shared with whatever else shows them."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import cast

from msgspec.structs import replace

from sheetapp.dice import Roller
from sheetapp.engine import FighterId, GameCharacter
from sheetapp.engine.fights.fight import Fight, with_parts
from sheetapp.engine.fights.party import OWN_SIDE, Party, PartyMember, everyone_in
from sheetapp.errors import FileError
from sheetapp.history import Changes, Undoable
from sheetapp.storage.kinds import FileState
from sheetapp.storage.links import check_link
from sheetapp.storage.party import PARTY, SavedMember, SavedParty

from .character import CharacterDocument
from .document import Context, Document

Source = CharacterDocument | FileError
"""The error stands for a member whose file cannot be read, which keeps its place."""
OpenMember = PartyMember[Source]
OpenParty = Party[Source]
OpenFight = Fight[Source]


def new_member(document: CharacterDocument, side: str = OWN_SIDE) -> OpenMember:
    return PartyMember(document, id=os.urandom(4).hex(), side=side)


def apply_fight(
    context: Context,
    name: str,
    fight: OpenFight,
    characters: Mapping[str, CharacterDocument],
    party: "PartyDocument | None",
    also: Changes | None = None,
) -> None:
    """The party and the characters that changed, as one undo step."""
    changes: dict[Undoable, object] = {party: fight.party} if party else {}
    for key, character in fight.changed.items():
        changes |= characters[key].changes_to(characters[key].content.changed_to(character))
    context.history.apply(name, changes | dict(also or {}))


class PartyDocument(Document[SavedParty]):
    kind = PARTY

    def __init__(self, context: Context, content: SavedParty, path: Path | None = None) -> None:
        super().__init__(context, content, path)
        self._past_and_present: dict[CharacterDocument, str] = {}
        """Each character that has been a member, with its id as one."""
        self.party = self._opened(content, {})
        self._note_members()
        self.status_changed.connect(self._mark_members)

    @property
    def title(self) -> str:
        return self.path.stem if self.path else "Party"

    @property
    def state(self) -> OpenParty:
        return self.party

    @property
    def content(self) -> SavedParty:
        return _saved(self.party, lambda member: member.content)

    @property
    def parts(self) -> list[CharacterDocument]:
        return list(_characters(everyone_in(self.party.members)).values())

    @property
    def characters(self) -> dict[str, CharacterDocument]:
        """By member id. Those who are combined in another are `parts`, but are not here."""
        return _characters(self.party.members)

    @property
    def former_parts(self) -> list[CharacterDocument]:
        present = set(self.parts)
        return [document for document in self._past_and_present if document not in present]

    def set_state(self, state: OpenParty) -> None:
        self.party = state
        self._note_members()
        self._mark_members()
        self.shown_changed.emit()
        self.changed.emit()

    def changes_to(self, content: SavedParty) -> Changes:
        changes: dict[Undoable, object] = {}
        party = self._opened(content, changes)
        return {**changes, self: party}

    def content_with(self, states: Changes) -> SavedParty:
        party = cast(OpenParty, states.get(self, self.party))
        return _saved(party, lambda member: member.content_with(states))

    def commit_draft(self) -> None:
        for document in self.parts:
            document.commit_draft()

    def fight(self, party: OpenParty | None = None) -> OpenFight:
        """With the sheets of the members of another `party` too, if it is to become that."""
        characters = _characters(everyone_in((*self.party.members, *(party or Party()).members)))
        return Fight(self.party, {key: each.sheet for key, each in characters.items()})

    def apply(self, name: str, party: OpenParty) -> None:
        self.apply_fight(name, self.fight(party).with_party(party))

    def apply_fight(self, name: str, fight: OpenFight, also: Changes | None = None) -> None:
        characters = _characters(everyone_in((*self.party.members, *fight.party.members)))
        apply_fight(self.context, name, fight, characters, self, also)

    def add(self, documents: Sequence[CharacterDocument], side: str = OWN_SIDE) -> None:
        """Add those that are not members yet. Raises `InputError` if there is no room."""
        present = self.parts
        new = [new_member(each, side) for each in dict.fromkeys(documents) if each not in present]
        fight = self.fight(grown := self.party.added(new)).with_party(grown)
        if new and self.party.goes_by_initiative:
            fight = fight.with_initiative(Roller(Random()), latecomers=[each.id for each in new])
        self.apply_fight(f"Add {_named(new)}", fight)

    def remove(self, indexes: Sequence[int], discarding: Sequence[CharacterDocument] = ()) -> None:
        """The changes to those in `discarding` go too, and come back with them on Undo."""
        changes: dict[Undoable, object] = {}
        for document in discarding:
            changes |= document.changes_to(document.saved.content or document.content)
        leaving = _named([self.party.members[index] for index in indexes])
        self.apply_fight(f"Remove {leaving}", self.fight().without(indexes), changes)

    def roll_initiative(self, dice: Roller, *, only_each_round: bool = False) -> None:
        fight = self.fight().with_initiative(dice, only_each_round=only_each_round)
        self.apply_fight("Roll initiative", fight)

    def source_at(self, path: Path, *, chosen: bool = False) -> Source:
        """A path that the user has not `chosen` may come from a stranger's file."""
        try:
            if not chosen:
                check_link(path, self.path or Path())
            return self.context.load(path, CharacterDocument)
        except FileError as error:
            return error

    def _opened(self, content: SavedParty, changes: dict[Undoable, object]) -> OpenParty:
        """The party with a document for each member. Those that have one already get `changes`."""
        unfiled = {known: each for each, known in self._past_and_present.items() if not each.path}
        content, ids = content.with_ids(), dict[object, str]()

        def source_of(member: SavedMember) -> Source | FighterId:
            held, known = member.source, unfiled.get(member.id)
            if not isinstance(held, GameCharacter):
                return self.source_at(held) if isinstance(held, Path) else held
            if not (known and known.game is held.game):
                return CharacterDocument(self.context, held)
            changes.update(known.changes_to(held))
            return known

        def opened(saved: Sequence[SavedMember]) -> Iterator[OpenMember]:
            for member in saved:
                # A file that is named twice, perhaps through a link, is still one character.
                if (first := ids.setdefault(source := source_of(member), member.id)) != member.id:
                    same[member.id] = first
                else:
                    own = cast(OpenMember, member)
                    yield replace(own, source=source, combined=tuple(opened(member.combined)))

        same: dict[str, str] = {}
        members = tuple(opened(content.members))
        acting = same.get(content.acting, content.acting)
        turn = next((n for n, member in enumerate(members) if member.id == acting), 0)
        party = replace(cast(OpenParty, content), members=members, turn=turn)
        party = party if members else replace(party, round=0, latest_round=0)
        return with_parts(party, {key: each.sheet for key, each in _characters(members).items()})

    def _note_members(self) -> None:
        for member in everyone_in(self.party.members):
            if isinstance(member.source, CharacterDocument):
                self._past_and_present[member.source] = member.id

    def _mark_members(self) -> None:
        """A member with no file of its own is saved exactly as far as the party's file holds it."""
        if not (self.path and self.saved.content):
            return
        saved = everyone_in(self.saved.content.members if self.can_revert else ())
        in_file = {member.id: member.source for member in saved}
        ids = {member.source: member.id for member in everyone_in(self.party.members)}
        for document in (each for each in self._past_and_present if not each.path):
            held = in_file.get(ids.get(document, ""))
            if not isinstance(held, GameCharacter):
                if document.can_revert:
                    document.mark_unsaved()
            elif not document.can_revert or document.saved.content != held:
                document.mark_saved(None, FileState(held))


def _characters(members: Iterable[OpenMember]) -> dict[str, CharacterDocument]:
    return {each.id: each.source for each in members if isinstance(each.source, CharacterDocument)}


def _saved(
    party: OpenParty, content_of: Callable[[CharacterDocument], GameCharacter]
) -> SavedParty:
    def saved(member: OpenMember) -> SavedMember:
        own, source = cast(SavedMember, member), member.source
        if isinstance(source, FighterId):
            return own
        held = source.path if isinstance(source, FileError) else source.path or content_of(source)
        return replace(own, source=held, combined=tuple(map(saved, member.combined)))

    return replace(cast(SavedParty, party), members=tuple(map(saved, party.members)))


def _named(members: Sequence[OpenMember]) -> str:
    source = members[0].source if len(members) == 1 else None
    if isinstance(source, FileError):
        return source.path.stem[:40]
    return source.title[:40] if isinstance(source, Document) else f"{len(members)} members"
