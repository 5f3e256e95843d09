"""The dialog that deals out what a combined character has lost."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from sheetapp.engine import GameTheme, Whole
from sheetapp.engine.fights.splitting import Shares, Split
from sheetapp.errors import InputError

from ...documents.party import OpenFight, Source
from ...theme.palette import px
from ...widgets.controls import Button, CheckBox, Label, TextBox
from ...widgets.layouts import STRETCH, hbox, vbox
from ...widgets.prompts import Dialog
from ...widgets.screen_reader import announce
from ...widgets.scrolling import ScrollArea

_QUESTION = (
    "The rules do not say who keeps what {} has lost. "
    "These shares are even, as far as each has any left. Change any."
)
_SHARE = Whole("A share", 0, 9999)


class SplitDialog(Dialog):
    """`fight` is the party after the split, once it is accepted."""

    def __init__(self, parent: QWidget, split: Split[Source], title: str, theme: GameTheme) -> None:
        super().__init__(parent, "Split Up Again", 200 + 90 * max(len(split.names), 3), 0)
        self._split = split
        self.fight: OpenFight | None = None
        table = QWidget()
        self._grid = QGridLayout(table)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnMinimumWidth(0, px(150))
        self._add_line("", [Label(name[:30], bold=True) for name in split.names])
        self.boxes = {
            loss: [TextBox(loss.label, theme, text=str(share)) for share in own]
            for loss, own in split.even_shares().items()
        }
        for loss, boxes in self.boxes.items():
            self._add_line(f"{loss.label} ({loss.amount})", boxes)
            for box, room in zip(boxes, loss.room, strict=True):
                box.setEnabled(room > 0)
                box.textChanged.connect(self._check)
        self.ticks = {
            key: [CheckBox("Stays", theme) for _ in split.names] for key in split.conditions
        }
        for key, ticks in self.ticks.items():
            self._add_line(split.conditions[key], ticks)
            for tick in ticks:
                tick.setChecked(True)
        self.note = Label()
        self.button = Button("Split", self._finish, theme=theme, primary=True)
        self.button.setDefault(True)
        vbox(
            Label(_QUESTION.format(title[:40])),
            ScrollArea(table, fits_content=True),
            self.note,
            STRETCH,
            hbox(STRETCH, Button("Cancel", self.reject), self.button),
            parent=self,
        )
        self._check()
        self.resize(self.width(), min(self.heightForWidth(self.width()), parent.height()))
        for first in [box for boxes in self.boxes.values() for box in boxes if box.isEnabled()][:1]:
            first.setFocus()
            first.selectAll()

    def _add_line(self, label: str, widgets: Sequence[QWidget]) -> None:
        row = self._grid.rowCount()
        self._grid.addWidget(Label(label, muted=True), row, 0)
        for column, (widget, name) in enumerate(zip(widgets, self._split.names, strict=True), 1):
            self._grid.addWidget(widget, row, column)
            self._grid.setColumnStretch(column, 1)
            if label:
                widget.setAccessibleName(f"{label}: {name}")

    def _shares(self) -> Shares:
        lines = self.boxes.items()
        return {loss: [int(_SHARE.parse(box.text()) or 0) for box in own] for loss, own in lines}

    def _check(self) -> None:
        try:
            said, works = self._split.left_over(self._shares()) or "All is dealt out.", True
        except InputError as error:
            said, works = str(error), False
        self.note.show_text(said, problem=not works)
        self.button.setEnabled(works)
        announce(self, said)

    def _finish(self) -> None:
        keeping = {
            key: [n for n, tick in enumerate(ticks) if tick.isChecked()]
            for key, ticks in self.ticks.items()
        }
        try:
            self.fight = self._split.done(self._shares(), keeping)
        except InputError as error:
            self.note.show_refusal(error)
        else:
            self.accept()


def ask_to_split(
    parent: QWidget, split: Split[Source], title: str, theme: GameTheme
) -> OpenFight | None:
    """None on Cancel. Nothing is asked where there is nothing to deal out."""
    if not (split.losses or split.conditions):
        return split.done({}, {})
    dialog = SplitDialog(parent, split, title, theme)
    dialog.exec()
    return dialog.fight
