"""The side panel that says how the selected value was worked out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget
from shiboken6 import isValid

from sheetapp.engine import get
from sheetapp.engine.layout.cells import ABSENT, Cell, house_rule_path, warning_at
from sheetapp.engine.model.campaign_rules import RULE_TABLES, is_campaign_row
from sheetapp.engine.typed_text import read_typed
from sheetapp.errors import InputError

from ...documents.character import CharacterDocument
from ...theme.palette import DEFAULT_THEME, SMALL, px
from ...widgets.controls import Button
from ...widgets.paragraphs import Paragraph, Paragraphs
from ...widgets.requests import request_campaign
from ...widgets.scrolling import ScrollArea

_HINT = "Select any value to see how it was worked out."


class WhyPanel(QWidget):
    reshaped = Signal()
    """It may want more room, or less."""

    def __init__(self) -> None:
        super().__init__()
        self.document: CharacterDocument | None = None
        self.cell = ABSENT
        self.text = Paragraphs()
        self._came_from: QWidget | None = None
        self.put_back = Button("Put back", self._put_back, icon="undo")
        self.share = Button("Use for the whole campaign", self.share_rule, icon="people")
        column = QVBoxLayout(self)
        column.setContentsMargins(px(6), px(4), px(6), px(4))
        column.addWidget(ScrollArea(self.text), 1)
        for button in (self.put_back, self.share):
            column.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
        self.refresh()

    def follow(self, document: CharacterDocument | None) -> None:
        if document is not self.document:
            if self.document:
                self.document.shown_changed.disconnect(self.refresh)
                self.document.draft_ended.disconnect(self.reshaped)
            self.document, self.cell = document, ABSENT
            if document:
                document.shown_changed.connect(self.refresh)
                document.draft_ended.connect(self.reshaped)
            self.refresh()

    def explain(self, cell: Cell) -> None:
        self.cell = cell
        self.refresh()
        if not (self.document and self.document.draft):  # Nothing moves while someone types.
            self.reshaped.emit()

    def height_wanted(self, width: int) -> int:
        return self.text.heightForWidth(width - px(12)) + px(8 + 34 * self.put_back.isVisible())

    def toggle_focus(self) -> None:
        """Go to the text, or back to where the focus was."""
        if not self.text.hasFocus():
            self._came_from = self.window().focusWidget()
            self.text.setFocus()
        elif (target := self._came_from) and isValid(target) and target.isVisible():
            target.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.reshaped.emit()

    def share_rule(self) -> None:
        """The selected house rule or option, or the selected row of rules."""
        row = self.cell.row
        if row and row[0] in RULE_TABLES and not is_campaign_row(row[1]):
            request_campaign(self, "share_rows", row[:1], row[1:2])
        else:
            request_campaign(self, "share_rule", self.cell.address)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text.hasFocus():
            self.toggle_focus()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        path = self.cell.path or house_rule_path(self.cell.address)
        value = self.document.shown.values.get(path) if self.document else None
        replaceable = self.cell.takes_house_rule and not (value and value.origin == "asked")
        lines: list[Paragraph] = []

        def say(text: str, colour: str = "text", *, scale: float = 1, bold: bool = False) -> None:
            if text:
                lines.append(Paragraph(text, colour, scale, bold))

        title = value.title if value else self.cell.label
        say(f"Why? {title}" if value else title or "Why?", "accent", bold=True)
        say(self._problem(self.document) if self.document else "", "bad")
        if value:
            for step in value.explain():
                say(step)
            full = self.document and self.document.shown.values.get(self.cell.full_path)
            for step in full.explain() if full and full is not value else ():
                say(step)
            if value.origin == "assumed" and not value.house_rule:
                say("Assumed: the book does not settle this.", "muted")
            say(value.ruling, "muted")
        say(self._origin(self.document) if self.document else "", "muted")
        if self.cell.field and self.cell.field.help != title:
            say(self.cell.field.help, "muted")
        if value and value.is_number:
            advice = " Type = for a house rule." * (replaceable and not value.house_rule)
            say(f"In formulas: {value.path}.{advice}", "muted", scale=SMALL)
        if len(lines) == 1:
            say(_HINT, "muted")
        self.text.show_paragraphs(
            lines, self.document.game.theme if self.document else DEFAULT_THEME
        )
        rules = self.document.character.overrides if self.document else {}
        own = self.cell.takes_house_rule and self.cell.key in rules
        campaign = self.document and self.document.ruleset.campaign
        self.put_back.setVisible(own and (replaceable or bool(campaign)))
        self.share.setVisible(bool(self.document and self._can_share(self.document, own)))

    def _can_share(self, document: CharacterDocument, has_own_rule: bool) -> bool:
        row, key = self.cell.row, ".".join(self.cell.address)
        if not document.is_character:
            return False
        if key in document.game.options:
            usual = document.ruleset.applied_to(document.game.character())
            return bool(get(document.character, key) != get(usual, key))
        return has_own_rule or bool(row and row[0] in RULE_TABLES and not is_campaign_row(row[1]))

    def _origin(self, document: CharacterDocument) -> str:
        """What the campaign has to do with the cell, where its value's working does not say."""
        if not (campaign := document.ruleset.campaign):
            return ""
        row, key = self.cell.row, ".".join(self.cell.address)
        if row and is_campaign_row(row[-1]):
            return f"From the campaign, {campaign.name}. Duplicate it to make it your own."
        if key in campaign.options:
            same = get(document.character, key) == campaign.options[key]
            whose = "As set by" if same else "Your own choice, in place of that of"
            return f"{whose} the campaign, {campaign.name}."
        shared = campaign.overrides.get(self.cell.key) if self.cell.edits_house_rule else None
        if shared and self.cell.key in document.character.overrides:
            return f"In place of the rule of the campaign, {campaign.name}: {shared}"
        return ""

    def _problem(self, document: CharacterDocument) -> str:
        if draft := document.draft:
            try:
                read_typed(document.sheet, draft.cell, draft.text)
            except InputError as error:
                return str(error)
        sheet = document.shown
        return warning_at(sheet, self.cell.address) or warning_at(sheet, self.cell.path)

    def _put_back(self) -> None:
        if self.document:
            self.document.store(self.cell, "")
