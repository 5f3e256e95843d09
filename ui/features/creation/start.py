"""The start page: a new character in any game, the examples, and recent files."""

from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFile, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from sheetapp.dice import Roller
from sheetapp.engine import AnyGame, Character, GameCharacter, Ruleset, title_of
from sheetapp.engine.campaign import as_new, joined
from sheetapp.errors import FileError
from sheetapp.numbers import counted
from sheetapp.storage import charsheet
from sheetapp.systems import examples_of

from ...documents.character import CharacterDocument
from ...documents.document import AnyDocument
from ...documents.kinds import is_game
from ...documents.known_games import KnownGame, own_games
from ...settings import note_game_file, recent_files
from ...theme.drawing import draw_box, draw_heading, painting
from ...theme.palette import SMALL, palette_for, px
from ...widgets import prompts
from ...widgets.controls import Button, ComboBox, Label, ShortLabel, plain_tooltip
from ...widgets.layouts import STRETCH, hbox, vbox, widget_with
from ...widgets.scrolling import ScrollArea
from ..files.wording import distinct_game_titles
from ..tabs.tab import Tab
from ..tabs.tab_area import TabArea
from .campaigns import CampaignChoice
from .templates import templates_of

if TYPE_CHECKING:
    from ...documents.game import GameDocument


class GameCard(QWidget):
    forgotten = Signal()

    def __init__(self, known: KnownGame, title: str, tab_area: TabArea) -> None:
        super().__init__()
        self._known, self._title, self._tab_area = known, title, tab_area
        self.game = game = known.game
        button = partial(Button, theme=game.theme)
        tip = "Make a character step by step, by the game’s own method"
        self.campaign = CampaignChoice(known.ruleset, tab_area)
        self.guided = button("Guided", self._guided, icon="add", primary=True, tip=tip)
        self.blank = button("Blank", lambda: self._show(self._from_template()), icon="new")
        self.random = button("Random", self._random, icon="die")
        self.template = ComboBox(game.theme, name=f"{game.title} template")
        self.delete = Button("Delete template", self._delete, icon="delete", icon_only=True)
        self.examples = [
            button(path.stem, partial(self._example, path), flat=True)
            for path in examples_of(game.key)
        ]
        for each in self.examples:
            each.setAccessibleName(f"{each.label}, an example of {game.title}")
        templates = hbox(self.template, self.delete, grow=self.template, margins=0)
        self._templates = widget_with(templates)
        about = [Label(game.blurb)] if game.blurb else []
        about += [Label(f"By {game.author}", SMALL, muted=True)] if game.author else []
        ways = hbox(self.guided, self.blank, self.random, STRETCH, spacing=6)
        last = self._own_game_line(known.document) if known.document else self._examples_line()
        lines = *about, STRETCH, self.campaign, self._templates, ways, last
        vbox(*lines, parent=self, margins=(16, 44, 16, 10))
        self._list_templates(of_campaign=False)
        if isinstance(self.campaign.chosen(), Path):  # Launch does not wait for it to be read.
            QTimer.singleShot(0, self, self._list_templates)
        self.campaign.changed.connect(self._list_templates)
        self.template.activated.connect(self._follow_template)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.game.theme
        with painting(self) as painter:
            draw_box(painter, self.rect(), palette_for().card, palette_for().line, radius=10)
            area = QRect(px(16), px(13), self.width() - px(32), px(24))
            draw_heading(painter, area, self._title, theme, palette_for(theme))

    def _examples_line(self) -> QLayout:
        label = Label("Example:" if len(self.examples) == 1 else "Examples:", muted=True)
        return hbox(label, *self.examples, STRETCH, spacing=6)

    def _own_game_line(self, document: "GameDocument") -> QLayout:
        label = f"Mend its {counted(len(document.faults), 'fault')}" if document.faults else "Edit"
        self.edit = Button(label, self._edit, icon="list", theme=self.game.theme, flat=True)
        self.edit.setAccessibleName(f"{label}: {self._title}")
        self.edit.setToolTip(plain_tooltip(str(document.path or "")))
        self.forget = Button("Take off this page", self._forget, icon="close", icon_only=True)
        self.forget.setEnabled(bool(document.path))
        for each in (self.campaign, self.guided, self.blank, self.random):
            each.setEnabled(not document.faults)
        return hbox(self.edit, STRETCH, self.forget)

    def _edit(self) -> None:
        if self._known.path:
            self._tab_area.open([self._known.path])
        elif self._known.document:
            self._tab_area.show_document(self._known.document)

    def _forget(self) -> None:
        if self._known.path:
            note_game_file(self._known.path, known=False)
            self.forgotten.emit()

    def _list_templates(self, *, of_campaign: bool = True) -> None:
        self._starting = self.campaign.starting_characters() if of_campaign else []
        options: dict[object, str] = {None: "Start from nothing"}
        options |= {k.id: f"Start from “{title_of(k.character)[:60]}”" for k in self._starting}
        options |= {path: f"Start from “{path.stem}”" for path in templates_of(self.game)}
        self.template.set_options(options, self.template.chosen())
        self._templates.setHidden(len(options) == 1)
        self._follow_template()

    def _follow_template(self) -> None:
        self.blank.set_label("Copy" if self.template.chosen() else "Blank")
        for each in (self.guided, self.blank, self.random):
            each.setAccessibleName(f"{each.label} {self._title} character")
        self.random.setEnabled(self.blank.isEnabled() and not self.template.chosen())
        self.delete.setVisible(isinstance(self.template.chosen(), Path))

    def _delete(self) -> None:
        if isinstance(path := self.template.chosen(), Path):
            if not QFile.moveToTrash(str(path)):
                prompts.complain(self, f"{path} could not be moved to the trash.")
            self._list_templates()

    def _load(self, path: Path) -> Character | None:
        """None if it cannot be used, and the player has been told why."""
        try:
            content = charsheet.load(path, self._tab_area.workspace.games)
            if content.game is not self.game:
                raise FileError(path, f"It holds a character for {content.game.title}.")
        except FileError as error:
            prompts.complain(self, str(error))
            return None
        return content.character

    def _from_template(self) -> Character | None:
        chosen = self.template.chosen()
        kept = (each.character for each in self._starting if each.id == chosen)
        character = (
            self._load(chosen) if isinstance(chosen, Path) else next(kept, self.game.blank())
        )
        return character and as_new(character)

    def _new(self, character: Character | None) -> CharacterDocument | None:
        if not (character and (ruleset := self.campaign.ruleset())):
            return None
        content = joined(GameCharacter(ruleset, character), ruleset)
        return self._tab_area.workspace.new_character(content, unsaved=False)

    def _show(self, character: Character | None) -> None:
        if document := self._new(character):
            self._tab_area.show_document(document)

    def _example(self, path: Path) -> None:
        if character := self._load(path):
            self._tab_area.show_new(GameCharacter(Ruleset(self.game), character), unsaved=False)

    def _random(self) -> None:
        from random import Random

        if ruleset := self.campaign.ruleset():
            self._tab_area.show_new(ruleset.random_character(Roller(Random())))

    def _guided(self) -> None:
        from .guide import CreationGuide

        if document := self._new(self._from_template()):
            self._tab_area.show_tab(CreationGuide(document, self._tab_area))


class RecentFile(QWidget):
    def __init__(self, path: Path, tab_area: TabArea) -> None:
        super().__init__()
        self.button = Button(path.name, partial(tab_area.open, [path]), icon="clock", flat=True)
        folder = ShortLabel(f"in {path.parent.name or path.parent}", SMALL, muted=True)
        self.setToolTip(plain_tooltip(str(path)))
        hbox(self.button, folder, STRETCH, parent=self, margins=0, spacing=6)


class StartPage(Tab):
    def __init__(self, tab_area: TabArea, game: AnyGame | None = None) -> None:
        """A `game` that is given comes first."""
        super().__init__()
        self._tab_area, self._first = tab_area, game
        self.cards: list[GameCard] = []
        self._stale = False
        self._grid, self._columns = QGridLayout(), 0
        self._grid.setSpacing(px(12))
        self.recent = [RecentFile(path, tab_area) for path in recent_files()]
        self._recent_grid = QGridLayout()
        self._recent_grid.setVerticalSpacing(0)
        tip = "Design the sheet of any other game, or of your own"
        self.new_game = Button("New game…", self._new_game, icon="add", tip=tip)
        title = Label("Make a character", 1.6, bold=True)
        heading = hbox(title, self.new_game, grow=title)
        self._open = Button("Open…", tab_area.choose_and_open, icon="open")
        opening = hbox(self._open, STRETCH)
        column = vbox(heading, self._grid, 8, opening, self._recent_grid)
        column.addStretch(1)
        self._content = widget_with(column)
        self._make_cards()
        tab_area.workspace.changed.connect(self._note_change)
        tab_area.workspace.closed.connect(self._note_change)
        vbox(ScrollArea(self._content), parent=self, margins=0)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._make_cards()
        next(card.guided for card in self.cards if card.guided.isEnabled()).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max((self.width() - px(1000)) // 2, px(12))
        self._content.setContentsMargins(side, px(10), side, px(10))
        self._flow(2 if self.width() > px(800) else 1)

    def _make_cards(self) -> None:
        """The user's own games come first."""
        for card in self.cards:
            card.hide()
            card.deleteLater()
        workspace = self._tab_area.workspace
        built_in = (KnownGame(Ruleset(game)) for game in workspace.games)
        games = [*own_games(workspace), *built_in]
        games.sort(key=lambda each: each.game is not self._first)
        titles = distinct_game_titles(games)
        self.cards = [GameCard(*each, self._tab_area) for each in zip(games, titles, strict=True)]
        for card in self.cards:
            card.forgotten.connect(self._make_cards)
        columns, self._columns, self._stale = self._columns or 2, 0, False
        self._flow(columns)
        stops = [self.new_game, *self.cards, self._open, *self.recent]
        chain = (
            w for s in stops for w in (s, *s.findChildren(QWidget)) if w.window() is s.window()
        )
        tabbed = [each for each in chain if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for first, second in pairwise(tabbed):
            self.setTabOrder(first, second)

    def _note_change(self, document: AnyDocument) -> None:
        self._stale |= is_game(document)
        if self._stale and self.isVisible():
            self._make_cards()

    def _new_game(self) -> None:
        from ..designer.starting import new_game

        new_game(self._tab_area)

    def _flow(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for grid, widgets in ((self._grid, self.cards), (self._recent_grid, self.recent)):
                for number, widget in enumerate(widgets):
                    grid.addWidget(widget, *divmod(number, columns))
                for number in range(2):
                    grid.setColumnStretch(number, int(number < columns))
