"""Qt's everyday controls, painted to match the sheet. Users' text is never read as markup."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from textwrap import fill

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QPalette,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QListView,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from sheetapp.engine import GameTheme

from ..theme.drawing import CENTRE, draw_box, draw_check_box, draw_icon, draw_text, painting
from ..theme.palette import DEFAULT_THEME, PROBLEM_ROLE, blend, font, palette_for, px, text_width
from . import system
from .keys import Line, shortcuts_for
from .screen_reader import CUTS_TEXT_SHORT, announce, is_listening

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
BUTTON_HEIGHT = 28
_TOOLTIP_COLUMNS = 70
_DISABLED_OPACITY = 0.5


@lru_cache(maxsize=1024)
def plain_tooltip(text: str) -> str:
    """A tooltip that shows the text as it is, and wraps.

    It is not HTML, which screen readers would read out. Qt takes text for HTML if it finds a tag
    or `&lt;`, so a character of no width breaks those up.
    """
    wrapped = "\n".join(fill(line, _TOOLTIP_COLUMNS) for line in text.splitlines())
    return wrapped.replace("<", "<\N{WORD JOINER}").replace("&lt;", "&\N{WORD JOINER}lt;")


def escape_mnemonics(text: str) -> str:
    """Text for a menu or tab, where a lone & would mark a shortcut."""
    return text.replace("&", "&&")


def add_local_action(widget: QWidget, text: str, keys: str, run: Callable[[], object]) -> QAction:
    """An action of the widget, whose keys work only while the focus is inside it."""
    action = widget.addAction(text)
    action.setShortcuts(shortcuts_for(keys))
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    action.setShortcutVisibleInContextMenu(True)
    action.triggered.connect(lambda: run())
    return action


class Label(QLabel):
    def __init__(
        self, text: str = "", scale: float = 1, *, bold: bool = False, muted: bool = False
    ) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setFont(font(scale, bold=bold))
        self._role = QPalette.ColorRole.PlaceholderText if muted else self.foregroundRole()
        self.setForegroundRole(self._role)

    def show_text(self, text: str, *, problem: bool = False) -> None:
        """Show the text, or hide the label if the text is empty."""
        self.setText(text)
        self.setForegroundRole(PROBLEM_ROLE if problem else self._role)
        if self.parent() or not text:
            self.setHidden(not text)

    def show_refusal(self, error: Exception) -> None:
        """Show why something cannot be done, and say it to a screen reader."""
        self.show_text(str(error), problem=True)
        announce(self, str(error))


class ShortLabel(Label):
    """One line, which ends in an ellipsis where it has too little room."""

    def __init__(
        self, text: str = "", scale: float = 1, *, bold: bool = False, muted: bool = False
    ) -> None:
        super().__init__(text, scale, bold=bold, muted=muted)
        self.setWordWrap(False)
        self.setMinimumWidth(1)

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(Qt.TextFlag.TextSingleLine, self.text()) + QSize(2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.palette().color(self.foregroundRole())
        with painting(self) as painter:
            draw_text(painter, self.contentsRect(), self.text(), self.font(), colour)


class Button(QPushButton):
    """`primary` is filled with the accent; `flat` has no edge; `icon_only` shows no label."""

    _action: QAction

    def __init__(
        self,
        text: str,
        clicked: Callable[[], object] | None = None,
        *,
        icon: str = "",
        theme: GameTheme = DEFAULT_THEME,
        primary: bool = False,
        flat: bool = False,
        icon_only: bool = False,
        tip: str = "",
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent, autoDefault=False)
        self._icon, self.theme = icon, theme
        self._primary, self._flat, self._icon_only = primary, flat or icon_only, icon_only
        self.setToolTip(plain_tooltip(tip))
        self.set_label(text)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if clicked:
            self.clicked.connect(lambda: clicked())

    @classmethod
    def for_action(
        cls, action: QAction, text: str, icon: str, *, icon_only: bool = False
    ) -> "Button":
        button = cls(text, action.trigger, icon=icon, flat=True, icon_only=icon_only)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Qt disconnects a method, unlike a lambda, if the button is deleted before the action.
        button._action = action
        action.changed.connect(button._follow_action)
        button._follow_action()
        return button

    def _follow_action(self) -> None:
        keys = self._action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setEnabled(self._action.isEnabled())
        self.setToolTip(plain_tooltip(f"{self._action.iconText()}  {keys}".strip()))

    def set_label(self, text: str) -> None:
        self.label = text
        width = text_width(text, bold=self._primary) + px(22) + px(19) * bool(self._icon)
        self._size = QSize(px(BUTTON_HEIGHT) if self._icon_only else width, px(BUTTON_HEIGHT))
        self.setText(escape_mnemonics(text))
        if self._icon_only:
            self.setToolTip(plain_tooltip(text))

    def show_label(self, shown: bool) -> None:
        """For the button of an action. Its tooltip names it either way."""
        self._icon_only = not shown
        self.set_label(self.label)
        self._follow_action()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._size

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self._size.width(), px(90)), self._size.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = palette_for(self.theme), self.rect()
        fill = None if self._flat else palette.card
        colour = palette.text if self.theme is DEFAULT_THEME else palette.accent
        if not self.isEnabled():
            colour = blend(palette.muted, palette.background, 0.4)
        elif self._primary:
            fill = blend(palette.accent, palette.text, 0.2 * self.underMouse())
            colour = palette.card
        elif self.underMouse() or self.isDown():
            fill = palette.tint
        with painting(self) as painter:
            draw_box(painter, area, fill, None if self._flat else palette.line, radius=6)
            if self.hasFocus() and self._primary:
                draw_box(painter, area.adjusted(3, 3, -3, -3), None, colour, width=1.5)
            elif self.hasFocus():
                draw_box(painter, area, None, palette.accent, radius=6, width=2)
            if self._icon_only:
                draw_icon(painter, self._icon, area, colour)
                return
            spare = max(area.width() - self._size.width(), 0) // 2
            area.adjust(spare + px(8), 0, -spare - px(8), 0)
            if self._icon:
                draw_icon(painter, self._icon, QRect(area.x(), 0, px(18), area.height()), colour)
                area.adjust(px(20), 0, 0, 0)
            draw_text(painter, area, self.label, font(bold=self._primary), colour, CENTRE)


class TextBox(Line):
    def __init__(
        self, name: str, theme: GameTheme = DEFAULT_THEME, placeholder: str = "", text: str = ""
    ) -> None:
        # Orca does not name a box whose text is set just before it takes the focus.
        super().__init__(text, placeholderText=placeholder)
        self.theme, self._name = theme, name
        self.setAccessibleName(name)
        make_frameless(self)
        self.setMinimumHeight(px(26))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if CUTS_TEXT_SHORT and is_listening():
            self.setAccessibleName(", ".join(filter(None, [self._name, self.text()])))
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            palette = palette_for(self.theme)
            edge, width = (palette.accent, 2) if self.hasFocus() else (palette.edge, 1)
            draw_box(painter, self.rect(), palette.box, edge, width=width)
        super().paintEvent(event)


def make_frameless(line: QLineEdit) -> None:
    """Make a line edit draw only its text, so that it can be given a background of our own."""
    palette = QPalette()
    palette.setColor(palette.ColorRole.Base, Qt.GlobalColor.transparent)
    line.setPalette(palette)
    line.setFrame(False)
    line.setFont(font())
    if not line.text():  # Or Qt first places it on taking the focus, and Orca then says nothing.
        line.setCursorPosition(0)
    line.setTextMargins(px(4), 0, px(4), 0)


class ComboBox(QComboBox):
    shaded = False
    """Whether it looks like a sheet's other entered values."""

    def __init__(
        self, theme: GameTheme = DEFAULT_THEME, parent: QWidget | None = None, *, name: str = ""
    ) -> None:
        super().__init__(parent, maxVisibleItems=20)
        self.setAccessibleName(name)
        self.theme = theme
        self._options: list[tuple[object, str]] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFont(font())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumSize(px(40), px(24))

    def set_options(
        self, options: Mapping[object, str] | Mapping[str, str], chosen: object
    ) -> None:
        if self._options != list(options.items()):
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))
        keys = [key for key, _ in self._options]
        self.setCurrentIndex(keys.index(chosen) if chosen in keys else 0)

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        self._describe()

    def setToolTip(self, tip: str) -> None:
        super().setToolTip(tip)
        self._describe()

    def _describe(self) -> None:
        """Except on Windows, Qt gives a screen reader the chosen option in place of the name."""
        if not system.WINDOWS:
            self.setAccessibleDescription(f"{self.accessibleName()}\n{self.toolTip()}".strip())

    def chosen(self) -> object:
        return self._options[self.currentIndex()][0] if self._options else ""

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(26))

    def showPopup(self) -> None:
        from .lists import LineDelegate, frame_popup

        if isinstance(delegate := self.itemDelegate(), LineDelegate):
            delegate.theme = self.theme
        else:
            # PySide can take a view that Qt made for deleted, and painting it then crashes.
            self.setView(view := QListView())
            view.setCurrentIndex(self.model().index(self.currentIndex(), 0))
            frame_popup(view)
            self.setItemDelegate(LineDelegate(view, self.theme))
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + px(40), px(500)))
        self.view().installEventFilter(self)
        super().showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the open list, Tab chooses the highlighted option and moves to the next field."""
        key = event.key() if isinstance(event, QKeyEvent) else None
        if event.type() != QEvent.Type.KeyPress or key not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            return False
        self.setCurrentIndex(self.view().currentIndex().row())
        self.hidePopup()
        self.activated.emit(self.currentIndex())
        if focus := self.window().focusWidget():
            focus.focusNextPrevChild(key == Qt.Key.Key_Tab)
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the page, and never changes a value.

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = palette_for(self.theme), self.rect()
        with painting(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else _DISABLED_OPACITY)
            fill, edge = (
                (palette.field, palette.line) if self.shaded else (palette.box, palette.edge)
            )
            edge, width = (palette.accent, 2) if self.hasFocus() else (edge, 1)
            draw_box(painter, area, fill, edge, width=width)
            text_area = area.adjusted(px(6), 0, -px(16), 0)
            draw_text(painter, text_area, self.currentText(), font(), palette.text)
            area.setLeft(area.width() - px(20))
            draw_icon(painter, "down", area, palette.muted, 10)


class CheckBox(QCheckBox):
    def __init__(
        self, label: str, theme: GameTheme = DEFAULT_THEME, parent: QWidget | None = None
    ) -> None:
        super().__init__(escape_mnemonics(label), parent)
        self.label, self.theme = label, theme
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(text_width(self.label) + px(30), px(24))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), px(24))

    def hitButton(self, point: QPoint) -> bool:
        return point.x() < self.sizeHint().width()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = palette_for(self.theme), self.rect()
        with painting(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else _DISABLED_OPACITY)
            if self.hasFocus():
                draw_box(painter, area, None, palette.accent, width=2)
            draw_check_box(painter, QRect(0, 0, px(23), area.height()), self.isChecked(), palette)
            draw_text(painter, area.adjusted(px(25), 0, 0, 0), self.label, font(), palette.text)
