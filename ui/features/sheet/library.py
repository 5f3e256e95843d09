"""What a table of a sheet has to do with its character's campaign."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from sheetapp.engine import Address, Character, Row, get
from sheetapp.engine.model.campaign_rules import RULE_TABLES, is_campaign_row
from sheetapp.engine.model.edits import updated_from_library
from sheetapp.engine.model.library import library_tables
from sheetapp.errors import InputError
from sheetapp.storage.differences import differences

from ...documents.character import CharacterDocument
from ...widgets import prompts
from ...widgets.controls import Button, add_local_action
from ...widgets.requests import CampaignTask, request_campaign
from ..files.wording import bullet_list


class LibraryTools(QObject):
    """The table's commands, and its buttons, which show only while they have a use."""

    def __init__(
        self,
        grid: QWidget,
        document: CharacterDocument,
        table: Address,
        selected: Callable[[], list[Row]],
    ) -> None:
        super().__init__(grid)
        self._grid, self._document, self._table, self._selected = grid, document, table, selected
        self._browse: Button | None = None
        self._update: Button | None = None
        add_local_action(
            grid, "Add to the Library", "Ctrl+Shift+L", lambda: self._ask("add_to_library")
        )
        if table[0] in RULE_TABLES:
            add_local_action(
                grid, "Use for the Whole Campaign", "", lambda: self._ask("share_rows")
            )
        self._update_selected = add_local_action(
            grid, "Update from the Library…", "", lambda: self.update_rows(selected())
        )
        self._update_selected.setVisible(False)

    @staticmethod
    def applies(document: CharacterDocument, table: Address) -> bool:
        return document.is_character and table[-1] in library_tables(document.game.character)

    def buttons(self, rows: list[Row]) -> list[Button]:
        """Those that apply to a table of these rows. The others are hidden."""
        library, parent = self._document.library, self._grid.parentWidget()
        has_entries = any(entry.name for entry in library.entries(self._table[-1]))
        outdated = len(self._newer(rows)) if has_entries else 0
        if has_entries and not self._browse:
            theme = self._document.game.theme
            self._browse = Button(
                "Library…", self._open_browser, icon="search", theme=theme, flat=True, parent=parent
            )
            self._update = Button(
                "", self.update_rows, icon="warning", theme=theme, flat=True, parent=parent
            )
        if not (self._browse and self._update):
            return []
        self._update.set_label(f"{outdated} changed in the library…")
        self._update_selected.setVisible(bool(outdated))
        wanted = {self._browse: has_entries, self._update: bool(outdated)}
        for button, shown in wanted.items():
            button.setVisible(shown)
        return [button for button, shown in wanted.items() if shown]

    def update_rows(self, rows: list[Row] | None = None) -> None:
        """Those of the rows whose entries have changed, or all such, once the user has seen how."""
        document = self._document
        document.commit_draft()
        before: Character = document.character
        if not (newer := self._newer(list(get(before, self._table)) if rows is None else rows)):
            document.refused.emit("The library has nothing newer for that.")
            return
        try:
            after = updated_from_library(before, self._table, newer)
        except InputError as error:
            document.refused.emit(str(error))
            return
        question = f"Update from the library?\n\n{bullet_list(differences(before, after))}"
        if prompts.confirm(self._grid, question, "Update") and document.character is before:
            document.apply("Update from the library", after)

    def _newer(self, rows: list[Row]) -> list[tuple[Row, Row]]:
        library, key = self._document.library, self._table[-1]
        newer = ((row, library.newer_entry(key, row, self._document.character)) for row in rows)
        return [(row, entry) for row, entry in newer if entry]

    def _open_browser(self) -> None:
        assert self._browse
        self._browse.setFocus()  # A click does not, and keys would go on to another table.
        request_campaign(self._grid, "browse_library", self._table)

    def _ask(self, task: CampaignTask) -> None:
        self._document.commit_draft()
        if ids := [row.id for row in self._selected() if not is_campaign_row(row.id)]:
            request_campaign(self._grid, task, self._table, ids)
        else:
            self._document.refused.emit("Select a row of the character’s own.")
