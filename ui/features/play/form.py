"""A move's fields as a form."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from sheetapp.engine import (
    Allies,
    Ally,
    Choice,
    Field,
    Fighter,
    Flag,
    GameSheet,
    GameTheme,
    ModifierList,
    Move,
    Pick,
    Ranking,
)
from sheetapp.engine.fights.carrying_out import options_for_all
from sheetapp.engine.model.character import title_of
from sheetapp.engine.model.fields import Fallen
from sheetapp.engine.model.records import declared_fields

from ...theme.palette import px
from ...widgets.controls import (
    ENTER_KEYS,
    Button,
    CheckBox,
    ComboBox,
    Label,
    TextBox,
    plain_tooltip,
)
from ...widgets.layouts import STRETCH, hbox, vbox, widget_with
from ...widgets.lists import CARD_MARGIN, style_list
from ...widgets.screen_reader import announce
from .suggesting import SuggestingBox


class RankingList(QWidget):
    """Drag a line, or select it and use the buttons or Ctrl+Up and Ctrl+Down."""

    changed = Signal()

    def __init__(self, field: Ranking, order: tuple[str, ...], theme: GameTheme) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName(field.label)
        style_list(self.list, theme)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        for key in dict.fromkeys((*order, *field.options)):
            item = QListWidgetItem(field.options[key], self.list)
            item.setData(Qt.ItemDataRole.UserRole, key)
        self.list.setCurrentRow(0)
        self.list.setFixedHeight(
            self.list.sizeHintForRow(0) * self.list.count() + 2 * px(CARD_MARGIN)
        )
        self.list.model().rowsMoved.connect(self.changed)
        self.setFocusProxy(self.list)
        up, down = partial(self._shift, -1), partial(self._shift, 1)
        QShortcut(QKeySequence("Ctrl+Up"), self, up)
        QShortcut(QKeySequence("Ctrl+Down"), self, down)
        button = partial(Button, theme=theme)
        buttons = vbox(button("Up", up, icon="up"), button("Down", down, icon="down"), STRETCH)
        self.list.setAccessibleDescription("Move a line with the Up and Down buttons.")
        hbox(self.list, buttons, parent=self, margins=0)

    def order(self) -> tuple[str, ...]:
        items = map(self.list.item, range(self.list.count()))
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items)

    def _shift(self, step: int) -> None:
        row = self.list.currentRow()
        if 0 <= row + step < self.list.count():
            self.list.insertItem(row + step, self.list.takeItem(row))
            self.list.setCurrentRow(row + step)
            announce(self, f"{self.list.currentItem().text()} is number {row + step + 1}")
            self.changed.emit()


class MoveForm(QWidget):
    changed = Signal()
    submitted = Signal()
    reshaped = Signal()
    """It shows other fields."""
    dice_wanted = Signal()
    """= was pressed where it is no part of what is typed."""

    def __init__(
        self,
        move: Move,
        sheet: GameSheet,
        others: Mapping[str, Fighter],
        asks: Callable[[Move, str], bool] | None = None,
        group: Sequence[GameSheet] = (),
    ) -> None:
        """`asks` says which fields to show, in place of the move's own.

        It offers the rows of the `group` too, who are to do the same.
        """
        super().__init__()
        self._asks, self._group = asks, group
        self._move, self._theme = move, sheet.game.theme
        self._readers: dict[str, Callable[[], object]] = {}
        self._lines: dict[str, list[QWidget]] = {}
        self._asked: set[str] = set()
        self._choosers: list[tuple[ComboBox, Field]] = []
        self.inputs: dict[str, QWidget] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(px(3))
        grid.setColumnStretch(0, 4)
        grid.setColumnStretch(1, 6)
        for key, declared in declared_fields(type(move)).items():
            field, name, row = declared.field, declared.attribute, grid.rowCount()
            assert field
            widget, self._readers[name] = self._input(field, getattr(move, name), sheet, others)
            widget.setAccessibleName(field.label)
            widget.setToolTip(plain_tooltip(field.help))
            if field.numeric or not isinstance(widget, TextBox):
                widget.installEventFilter(self)
            label = [] if isinstance(field, Flag) else [Label(field.label, muted=True)]
            self.inputs[key], self._lines[key] = widget, [*label, widget]
            for n, each in enumerate(self._lines[key]):
                if isinstance(field, Flag | Ranking | Allies):
                    grid.addWidget(each, row + n, 0, 1, 2)
                else:
                    grid.addWidget(each, row, n)
        grid.setRowStretch(grid.rowCount(), 1)
        self._hide_the_unasked(move, sheet)

    def read(self, sheet: GameSheet) -> Move:
        """The move as it is filled in. Raises `InputError`."""
        for chooser, field in self._choosers:
            chooser.set_options(self._options(field, sheet), chooser.chosen())
        move = replace(self._move, **{name: read() for name, read in self._readers.items()})
        self._hide_the_unasked(move, sheet)
        return move

    def focus_first(self) -> bool:
        first = next((widget for widget in self.inputs.values() if not widget.isHidden()), None)
        if first:
            first.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(first, TextBox):
            first.selectAll()
        return first is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_equals = isinstance(event, QKeyEvent) and event.text() == "="
        if is_equals and event.type() == QEvent.Type.KeyPress:
            self.dice_wanted.emit()
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def _options(self, field: Field, sheet: GameSheet) -> Mapping[str, str]:
        if isinstance(field, Pick):
            return options_for_all(field, sheet, *self._group)
        bound = field.bound(sheet)
        assert isinstance(bound, Choice)
        return bound.options

    def _hide_the_unasked(self, move: Move, sheet: GameSheet) -> None:
        asks = self._asks or (lambda move, key: move.asks(key, sheet))
        was, self._asked = self._asked, {key for key in self._lines if asks(move, key)}
        for key, widgets in self._lines.items():
            for widget in widgets:
                widget.setHidden(key not in self._asked)
        if self._asked != was:
            self.reshaped.emit()

    def _input(
        self, field: Field, value: Any, sheet: GameSheet, others: Mapping[str, Fighter]
    ) -> tuple[QWidget, Callable[[], object]]:
        names = {key: other.name for key, other in others.items()}
        if isinstance(field, Ally):
            own = {"": title_of(sheet.character) if field.oneself else "No one else is open"}
            field = Choice(field.label, own | names if field.oneself else names or own)
        if isinstance(bound := field.bound(sheet), Choice):
            chooser = ComboBox(self._theme)
            chooser.set_options(self._options(field, sheet), value)
            chooser.activated.connect(self.changed)
            self._choosers.append((chooser, field))
            return chooser, chooser.chosen
        if isinstance(field, Flag):
            box = self._tick_box(field.label, value)
            return box, box.isChecked
        if isinstance(field, Ranking):
            ranking = RankingList(field, value, self._theme)
            ranking.changed.connect(self.changed)
            return ranking, ranking.order
        if isinstance(field, Allies):
            if fallen := isinstance(field, Fallen):
                names = {k: f"{it.name} ({it.out.lower()})" for k, it in others.items() if it.out}
            suited = (k for k in names if k in value or field.when(others[k].sheet.character))
            boxes = {key: self._tick_box(names[key], key in value) for key in suited}
            lines = boxes.values() or [
                Label("No one" if fallen or others else "Open the others first.")
            ]
            group = widget_with(vbox(*lines, margins=0, spacing=0))
            return group, lambda: tuple(key for key, box in boxes.items() if box.isChecked())
        line: TextBox
        if isinstance(field, ModifierList) or bound.suggestions():
            line = SuggestingBox(field, bound.format(value), sheet)
            line.returnPressed.connect(self.submitted)
        else:
            line = TextBox(field.label, self._theme, field.example, field.format(value))
        line.textChanged.connect(self.changed)
        return line, lambda: field.parse(line.text())

    def _tick_box(self, label: str, ticked: bool) -> CheckBox:
        box = CheckBox(label, self._theme)
        box.setChecked(ticked)
        box.toggled.connect(self.changed)
        return box
