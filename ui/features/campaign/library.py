"""The page of a campaign's library: its tables, a search, and the chosen table's entries."""

from msgspec.structs import replace
from PySide6.QtWidgets import QListWidget, QStackedLayout, QWidget

from sheetapp.engine import Character, Row, get
from sheetapp.engine.campaign import Campaign
from sheetapp.engine.campaign_sheets import ENTRIES, library_ruleset, matching, with_shown_entries
from sheetapp.engine.layout.cells import Cell
from sheetapp.engine.model.fields import Mention
from sheetapp.engine.model.library import library_tables

from ...documents.campaign import CampaignDocument
from ...documents.edited import PartEditor
from ...theme.palette import SMALL, px
from ...widgets.controls import Label, TextBox
from ...widgets.layouts import hbox, vbox, widget_with
from ...widgets.lists import style_list
from ..sheet.page import EditedPage
from .browser import MOST_LISTED, shown_of


class _EntriesEditor(PartEditor[Campaign]):
    def suggestions(self, cell: Cell) -> dict[str, str] | None:
        """Where an entry names a row, those of the library and those that every sheet has."""
        if not isinstance(field := cell.field, Mention):
            return None
        own = (entry.name for entry in self._owner.state.library.offered(field.table))
        return dict.fromkeys([*own, *self.sheet.row_names(field.table).values()], "")


class EntriesView:
    """One table. Only what the search finds is on its sheet, so a vast library stays quick."""

    def __init__(self, document: CampaignDocument, key: str, search: str) -> None:
        self._key, self._search = key, search
        self._ruleset = library_ruleset(document.game, key)
        self._edited: set[str] = set()
        """These stay in view, whatever they come to be called."""
        self.editor = _EntriesEditor(document, self._ruleset, self._read, self._write)
        self.page = EditedPage(self.editor, self._ruleset.game.own_pages[0])

    def look_for(self, search: str) -> None:
        if search != self._search:
            self.editor.commit_draft()
            self._search, self._edited = search, set()
            self.editor.read_again()

    def _read(self, campaign: Campaign) -> Character:
        entries = campaign.library.entries(self._key)
        ids = {entry.id for entry in matching(entries, self._search)[:MOST_LISTED]} | self._edited
        shown = tuple(entry for entry in entries if entry.id in ids)
        blank: Character = self._ruleset.game.blank()
        return replace(blank, **{ENTRIES: shown})

    def _write(self, campaign: Campaign, character: Character) -> Campaign:
        shown: tuple[Row, ...] = get(self.editor.character, ENTRIES)
        changed = with_shown_entries(campaign, self._key, shown, get(character, ENTRIES))
        old = {entry.id: entry for entry in campaign.library.entries(self._key)}
        new = [e.id for e in changed.library.entries(self._key) if old.get(e.id) != e]
        self._edited.update(new if len(new) <= MOST_LISTED else ())
        return changed


class LibraryPage(QWidget):
    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._tables = library_tables(document.game.character)
        self._keys = list(self._tables)
        self._views: dict[str, EntriesView] = {}
        self.search = TextBox("Search the library", document.game.theme, "Search the library")
        self.tables = QListWidget()
        style_list(self.tables, document.game.theme)
        self.tables.setAccessibleName("Tables of the library")
        self.tables.addItems([table.field.label for table in self._tables.values()])
        self._status = Label(scale=SMALL, muted=True)
        side = widget_with(vbox(self.search, self.tables, self._status, margins=(12, 10, 0, 10)))
        side.setFixedWidth(px(230))
        pages = QWidget()
        self._stack = QStackedLayout(pages)
        hbox(side, pages, parent=self, grow=pages, margins=0, spacing=0)
        self.tables.currentRowChanged.connect(self._show_table)
        self.search.textChanged.connect(self._look_for)
        document.changed.connect(self._count)
        self.tables.setCurrentRow(self._first_with_entries(0))

    @property
    def view(self) -> EntriesView:
        return self._views[self._keys[self.tables.currentRow()]]

    def _found(self, key: str) -> int:
        return len(matching(self._document.campaign.library.entries(key), self.search.text()))

    def _first_with_entries(self, otherwise: int) -> int:
        return next((n for n, key in enumerate(self._keys) if self._found(key)), otherwise)

    def _show_table(self, number: int) -> None:
        self._document.commit_draft()
        if (key := self._keys[number]) not in self._views:
            view = self._views[key] = EntriesView(self._document, key, self.search.text())
            view.page.follows = self.tables
            self._stack.addWidget(view.page)
        self.view.look_for(self.search.text())
        self._stack.setCurrentWidget(self.view.page)
        self._count()

    def _look_for(self) -> None:
        if not self._found(self._keys[number := self.tables.currentRow()]):
            self.tables.setCurrentRow(self._first_with_entries(number))
        self._show_table(self.tables.currentRow())

    def _count(self) -> None:
        counts = [self._found(key) for key in self._keys]
        for number, (table, count) in enumerate(zip(self._tables.values(), counts, strict=True)):
            self.tables.item(number).setText(table.field.label + f" ({count:,})" * bool(count))
        nothing = "Nothing matches." * (bool(self.search.text()) and not any(counts))
        self._status.show_text(nothing or shown_of(counts[self.tables.currentRow()]))
