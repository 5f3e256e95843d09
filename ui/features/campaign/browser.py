"""Browsing and searching the library, to add its entries to a table of a sheet."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from sheetapp.engine import Address, Row
from sheetapp.engine.campaign_sheets import matching, summary
from sheetapp.engine.model.edits import add_rows
from sheetapp.engine.model.entry_links import taken_from
from sheetapp.engine.model.library import as_row, is_secret
from sheetapp.engine.model.records import table_at
from sheetapp.errors import InputError

from ...documents.character import CharacterDocument
from ...theme.palette import SMALL
from ...widgets.controls import ENTER_KEYS, Button, Label, TextBox
from ...widgets.layouts import hbox, vbox
from ...widgets.lists import ListView
from ...widgets.prompts import Dialog

MOST_LISTED = 100


def shown_of(found: int) -> str:
    """What to say under a list that shows only the first of what was found."""
    return f"The first {MOST_LISTED} of {found:,}. Search to see others." * (found > MOST_LISTED)


class LibraryBrowser(Dialog):
    def __init__(self, parent: QWidget, document: CharacterDocument, table: Address) -> None:
        self._field = table_at(document.character, table)[0]
        super().__init__(parent, f"{self._field.label} in the Library", 620, 480)
        self._document, self._table, theme = document, table, document.game.theme
        self._entries: list[Row] = []
        self._lines = QStringListModel(self)
        self.search = TextBox("Search the library", theme, "Search")
        self.list = ListView(self._field.label, self._lines, theme)
        self.list.setSelectionMode(ListView.SelectionMode.ExtendedSelection)
        self._status = Label(scale=SMALL, muted=True)
        self.add = Button("Add", self._add, icon="add", theme=theme, primary=True)
        buttons = hbox(self._status, self.add, Button("Close", self.reject), grow=self._status)
        vbox(self.search, self.list, buttons, parent=self, grow=self.list)
        self.search.textChanged.connect(self._list_entries)
        self.list.doubleClicked.connect(self._add)
        self._list_entries()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._add()
        elif event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.list.setFocus()
        else:
            super().keyPressEvent(event)

    def _list_entries(self) -> None:
        sheet, key = self._document.sheet, self._table[-1]
        found = matching(self._document.library.offered(key), self.search.text())
        self._entries = found[:MOST_LISTED]
        self._lines.setStringList(
            [
                f"{e.name}{' (secret)' * is_secret(e)}\n{summary(sheet, key, e)}"
                for e in self._entries
            ]
        )
        self.list.setCurrentIndex(self._lines.index(0))
        self._status.setText(shown_of(len(found)) if found else "Nothing matches.")
        self.add.setEnabled(bool(found))

    def _add(self) -> None:
        chosen = sorted(index.row() for index in self.list.selectedIndexes())
        if not chosen:
            return
        self._document.commit_draft()
        character = self._document.character
        rows = [taken_from(as_row(self._entries[number]), character) for number in chosen]
        try:
            grown = add_rows(character, self._table, rows)
            self._document.apply(f"Add {self._field.noun} from the library", grown)
        except InputError as error:
            self._document.refused.emit(str(error))
        self.accept()
