"""The pages of a campaign's enemies and of its starting characters."""

from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from sheetapp.dice import Roller
from sheetapp.engine import GameCharacter, GameSheet, GameTheme, title_of
from sheetapp.engine.campaign import KeptCharacter, as_new
from sheetapp.errors import FileError, InputError
from sheetapp.export.opening import open_file
from sheetapp.export.text import phrase
from sheetapp.storage.charsheet import CHARACTER

from ...documents.campaign import CampaignDocument
from ...theme.palette import SMALL, px
from ...widgets import prompts
from ...widgets.controls import ENTER_KEYS, Button, Label, add_local_action
from ...widgets.layouts import STRETCH, hbox, vbox
from ...widgets.lists import ColumnHeadings, paint_empty_note, style_list
from ..tabs.tab_area import TabArea

_SECRET_COLUMN = 2


class _Role(NamedTuple):
    """What differs in the wording of the two pages."""

    plural: str
    one: str
    use: str
    use_in_menu: str
    icon: str
    hint: str


_ENEMY = _Role(
    "Enemies",
    "an enemy",
    "Add to the party…",
    "Add to the &Party…",
    "people",
    "Enemies wait here until a fight, when numbered copies of them join the party.",
)
_STARTING = _Role(
    "Starting characters",
    "a starting character",
    "New character from it",
    "&New Character from It",
    "person",
    "New characters can start from one of these. File › New offers them.",
)


class KeptPage(QWidget):
    selection_changed = Signal()

    def __init__(self, document: CampaignDocument, tab_area: TabArea, *, enemies: bool) -> None:
        super().__init__()
        self._document, self._tab_area, self._enemies = document, tab_area, enemies
        self._game = document.game
        self._listed: list[KeptCharacter] = []
        self._ruleset = document.ruleset
        self._role = role = _ENEMY if enemies else _STARTING
        self.list = _KeptList(role, self._game.theme)
        command = partial(add_local_action, self.list)
        use = self.add_to_party if enemies else self.start_from
        self._actions = [
            command(role.use_in_menu, "Ctrl+Return", use),
            command("Open &Sheet", "", self.open_sheet),
            command("Mark as Se&cret, or Not", "Space", self._toggle_secret),
            command("&Remove", "Ctrl+Delete", self.remove),
        ]
        button = partial(Button, theme=document.game.theme)
        self._for_selection = [
            button(role.use, use, icon=role.icon, primary=True),
            button("Open sheet", self.open_sheet, icon="open"),
            button("Remove", self.remove, icon="delete"),
        ]
        title, random = (
            ("Random…", self._keep_enemies) if enemies else ("Random", self._keep_random)
        )
        self.add_random = button(title, random, icon="die", flat=True)
        self.add_blank = button("Blank", self._keep_blank, icon="new", flat=True)
        from_files = button("From files…", self._keep_files, icon="add", flat=True)
        adding = Label("Add:", muted=True), self.add_random, self.add_blank, from_files
        buttons = hbox(*self._for_selection, STRETCH, *adding)
        hint = Label(f"{role.hint} Space marks one as secret, or not.", SMALL, muted=True)
        vbox(self.list, buttons, hint, parent=self, grow=self.list, margins=(12, 10, 12, 10))
        self.list.currentItemChanged.connect(self._follow_selection)
        self.list.itemChanged.connect(self._toggle_secret_of)  # Only its tick box can change.
        self.list.itemDoubleClicked.connect(self.open_sheet)
        tab_area.workspace.changed.connect(self.refresh)

    @property
    def selected(self) -> str | None:
        """The id of the selected character."""
        index = self.list.currentIndex()
        return self._listed[index.row()].id if index.isValid() else None

    def refresh(self) -> None:
        if self._tab_area.workspace.following.busy or not self.isVisible():
            return
        kept = [k for k in self._document.content.characters if k.is_enemy == self._enemies]
        ruleset, before = self._document.ruleset, self._listed
        if ruleset is not self._ruleset:
            self._ruleset, before = ruleset, []
        if kept == before and kept:
            return
        ids, row = [each.id for each in kept], max(self.list.currentIndex().row(), 0)
        row = ids.index(self.selected) if self.selected in ids else min(row, len(kept) - 1)
        with QSignalBlocker(self.list):
            self._listed = kept
            while self.list.topLevelItemCount() > len(kept):
                self.list.takeTopLevelItem(len(kept))
            for number, each in enumerate(kept):
                if before[number : number + 1] == [each]:
                    continue
                item = self.list.topLevelItem(number) or QTreeWidgetItem(self.list)
                item.setText(0, title_of(each.character))
                item.setText(1, _about(ruleset.sheet(each.character)))
                state = Qt.CheckState.Checked if each.secret else Qt.CheckState.Unchecked
                item.setCheckState(_SECRET_COLUMN, state)
            self.list.setCurrentIndex(self.list.model().index(row, 0))
        self._follow_selection()

    def open_sheet(self) -> None:
        if self.selected:
            self._tab_area.show_document(self._document.document_of(self.selected))

    def add_to_party(self) -> None:
        from ..party.tab import show_party_to_fight

        if self.selected:
            content = self._document.character_of(self.selected)
            show_party_to_fight(self._tab_area).members.add_enemy(content)

    def start_from(self) -> None:
        if self.selected:
            content = self._document.character_of(self.selected)
            self._tab_area.show_new(content.changed_to(as_new(content.character)), unsaved=False)

    def remove(self) -> None:
        if selected := self.selected:
            campaign, name = self._document.campaign, self.list.currentItem().text(0)
            rest = [kept for kept in campaign.characters if kept.id != selected]
            self._document.apply(f"Remove {name[:40]}", campaign.with_characters(rest))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.list.hasFocus():
            self.open_sheet()
        else:
            super().keyPressEvent(event)

    def _keep_blank(self) -> None:
        self._keep([GameCharacter(self._document.ruleset, self._game.blank())])

    def _keep_random(self) -> None:
        self._keep([self._document.ruleset.random_character(Roller(Random()))])

    def _keep_enemies(self) -> None:
        from ..party.enemies import ask_for_enemies

        only = [(self._document.ruleset, self._game.title)]
        self._keep(ask_for_enemies(self, only, self._game, taken_names=()))

    def _keep_files(self) -> None:
        contents, problems = [], []
        for path in prompts.files_to_open(self, "Keep in the Campaign", CHARACTER.file_filter):
            try:
                for content, *_ in open_file(path, self._tab_area.workspace.games):
                    if content.game is not self._game:
                        raise FileError(path, f"It holds a character for {content.game.title}.")
                    contents.append(content)
            except FileError as error:
                problems.append(str(error))
        self._keep(contents)
        prompts.complain_of(self, problems)

    def _keep(self, contents: list[GameCharacter]) -> None:
        if not contents:
            return
        campaign = self._document.campaign
        try:
            for content in contents:
                campaign = campaign.keeping(content, is_enemy=self._enemies)
        except InputError as error:
            prompts.complain(self, str(error))
            return
        self._document.apply(f"Add {self._role.one}", campaign)
        self.list.setFocus()
        self.list.setCurrentIndex(self.list.model().index(len(self._listed) - 1, 0))

    def _toggle_secret(self) -> None:
        if item := self.list.currentItem():
            self._toggle_secret_of(item)

    def _toggle_secret_of(self, item: QTreeWidgetItem) -> None:
        toggled, campaign = (
            self._listed[self.list.indexOfTopLevelItem(item)],
            self._document.campaign,
        )
        marked = [
            replace(k, secret=not k.secret) if k.id == toggled.id else k
            for k in campaign.characters
        ]
        name = f"Change Secret of {item.text(0)[:30]}"
        self._document.apply(name, campaign.with_characters(marked))

    def _follow_selection(self) -> None:
        for action in self._actions:
            action.setEnabled(self.selected is not None)
        for button in self._for_selection:
            button.setEnabled(self.selected is not None)
        self.selection_changed.emit()


class _KeptList(QTreeWidget):
    def __init__(self, role: _Role, theme: GameTheme) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self._empty_note = f"None yet. Add {role.one} with Random, Blank or From files, below."
        self.setAccessibleName(role.plural)
        self.setHeader(ColumnHeadings(self))
        self.setHeaderLabels(["Name", "About", "Secret"])
        for column, width in ((0, 260), (_SECRET_COLUMN, 80)):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, px(width))
        style_list(self, theme)
        prompts.show_actions_on_right_click(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_empty_note(self, self._empty_note)


def _about(sheet: GameSheet) -> str:
    pools = (phrase(cell) for (cell,) in sheet.game.pools.cells(sheet, sheet))
    return " · ".join(filter(None, [sheet.game.subtitle(sheet.character), *pools]))
