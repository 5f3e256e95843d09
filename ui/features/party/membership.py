"""Who joins a party and who leaves it, with the questions that this asks."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from sheetapp.engine import GameCharacter, Ruleset, Whole, title_of
from sheetapp.engine.fights.party import (
    ENEMY_SIDE,
    MOST_MEMBERS,
    OWN_SIDE,
    check_size,
    everyone_in,
    numbered_copies,
    without_number,
)
from sheetapp.errors import FileError, InputError
from sheetapp.storage.charsheet import CHARACTER
from sheetapp.storage.starters import starter_ruleset

from ...documents.campaign import CampaignDocument
from ...documents.character import CharacterDocument
from ...documents.known_games import playable_games
from ...documents.party import PartyDocument
from ...widgets import prompts
from ...widgets.controls import escape_mnemonics
from ..files.wording import game_titles
from ..tabs.tab import Tab
from ..tabs.tab_area import TabArea
from .member import MemberRow
from .table import PartyTable

_HOW_MANY = Whole("The number of copies", 1, MOST_MEMBERS)


class Membership:
    def __init__(self, tab: Tab, table: PartyTable, tab_area: TabArea) -> None:
        self._tab, self._table, self._tab_area = tab, table, tab_area
        self._rows, self._workspace = table.party.rows, tab_area.workspace
        self._party: PartyDocument = table.party.document

    def choose(self, button: QWidget) -> None:
        """From the other open characters, from files, at random, or from a campaign."""
        others = (each for each in self._workspace.characters() if each not in self._party.parts)
        items = [(escape_mnemonics(d.title[:60]), partial(self.add, [d])) for d in others]
        fixed = [("Random &Enemies…", self.add_enemies), ("From &Files…", self.choose_files)]
        kept = [
            (escape_mnemonics(f"{title_of(k.character)[:60]}…"), partial(self._add_kept, c, k.id))
            for c in self._workspace.campaigns()
            for k in c.content.characters
            if k.is_enemy
        ]
        groups = (item for group in (items, kept) if group for item in (None, *group))
        prompts.show_menu(button, [*fixed, *groups])

    def add(self, documents: Sequence[CharacterDocument], side: str = OWN_SIDE) -> None:
        self._tab.finish_editing()
        before = list(self._rows)
        try:
            self._party.add(documents, side)
        except InputError as error:
            prompts.complain(self._tab, str(error))
        if new := next((row for row in self._rows if row not in before), None):
            to_type = self._party.party.goes_by_initiative and new.member.initiative is None
            self._table.go_to(new, 0 if to_type else 1)

    def add_new(self, contents: Sequence[GameCharacter], side: str = OWN_SIDE) -> None:
        self.add(list(map(self._workspace.new_character, contents)), side)

    def add_files(self, paths: Sequence[Path]) -> None:
        problems, documents = [], []
        try:
            check_size(self._party.party.size + len(paths))
        except InputError as error:
            problems, paths = [str(error)], []
        for path in paths:
            try:
                documents.append(self._workspace.load(path.absolute(), CharacterDocument))
            except FileError as error:
                problems.append(str(error))
        self.add(documents)
        prompts.complain_of(self._tab, problems)

    def choose_files(self) -> None:
        self.add_files(prompts.files_to_open(self._tab, "Add to the Party", CHARACTER.file_filter))

    def add_enemies(self) -> None:
        from .enemies import ask_for_enemies

        self._tab.finish_editing()
        games = [each.game for each in self._party.parts]
        usual = max(games, key=games.count, default=None)
        known = playable_games(self._workspace)
        titles = game_titles(known)
        rulesets = [(self._ruleset_for(each.ruleset), titles[each.game]) for each in known]
        taken = [row.title for row in self._rows]
        self.add_new(ask_for_enemies(self._tab, rulesets, usual, taken), ENEMY_SIDE)

    def add_enemy(self, original: GameCharacter) -> None:
        """One that a campaign keeps, in numbers."""
        self.add_copies(original, without_number(title_of(original.character)), ENEMY_SIDE)

    def _add_kept(self, campaign: CampaignDocument, kept_id: str) -> None:
        self.add_enemy(campaign.character_of(kept_id))

    def _ruleset_for(self, plain: Ruleset) -> Ruleset:
        """The members' usual campaign, or an open one, or the starter: enemies need Hit Points."""
        game = plain.game
        members = [d.ruleset for d in self._party.parts if d.game is game and d.ruleset.campaign]
        opened = [c.ruleset for c in self._workspace.campaigns() if c.game is game and c.path]
        return max(members or opened, key=members.count, default=None) or (
            plain if game.definition else starter_ruleset(game)
        )

    def copy_selected(self) -> None:
        if (row := self._table.current) and (document := row.document):
            document.commit_draft()
            stem = document.title if document.path else without_number(document.title)
            self.add_copies(document.content, stem, row.member.side)

    def add_copies(self, original: GameCharacter, stem: str, side: str = OWN_SIDE) -> None:
        typed = prompts.text(
            self._tab, "Numbered Copies", f"How many copies of “{stem[:60]}”?", "1"
        )
        try:
            count = int(_HOW_MANY.parse(typed) or 0) if typed else 0
        except InputError as error:
            prompts.complain(self._tab, str(error))
            return
        copies = numbered_copies(original.character, stem, count, (r.title for r in self._rows))
        self.add_new(list(map(original.changed_to, copies)), side)

    def remove_selected(self) -> None:
        """A joined part goes only with its character."""
        self._tab.finish_editing()
        rows = [row for row in self._table.selected() if not row.part]
        elsewhere = self._tab_area.shown_elsewhere([self._tab])
        sources = (each.source for each in everyone_in(row.member for row in rows))
        leaving = (each for each in sources if isinstance(each, CharacterDocument))
        changed = [
            each for each in leaving if each.path and each.modified and each not in elsewhere
        ]
        if self._table.current and not rows:
            self._workspace.notice.emit("A joined part is removed on its character’s sheet.")
        elif rows and self._tab_area.saver.may_close(changed):
            indexes = list(map(self._rows.index, rows))
            self._party.remove(indexes, discarding=changed)
            for row in self._rows[: indexes[0] + 1][-1:]:
                self._table.go_to(row)

    def find(self, missing: MemberRow) -> None:
        if not isinstance(error := missing.member.source, FileError):
            return
        party, at = self._party.party, self._rows.index(missing)
        found = self._party.source_at(error.path)
        if isinstance(found, FileError):
            paths = prompts.files_to_open(self._tab, f"Find {missing.title}", CHARACTER.file_filter)
            if not paths:
                return
            found = self._party.source_at(paths[0], chosen=True)
        if isinstance(found, FileError):
            prompts.complain(self._tab, str(found))
        elif found in self._party.parts:
            prompts.complain(self._tab, f"{found.title} is already in the party.")
        else:
            member = replace(party.members[at], source=found)
            self._party.apply(f"Find {found.title[:40]}", party.with_member(at, member))
            self._table.go_to(self._rows[at])
