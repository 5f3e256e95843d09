"""The small dialogs: a question, a complaint, a menu, a choice of file. Users' text stays text."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractScrollArea, QDialog, QFileDialog, QMenu, QMessageBox, QWidget

from ..settings import usual_folder
from ..theme.palette import font, px
from .controls import Button, Label, TextBox
from .layouts import STRETCH, hbox, vbox

MOST_PARAGRAPHS = 6

T = TypeVar("T")
MenuItem = QAction | tuple[str, Callable[[], object]] | None
"""An action, a caption with what it does, or a separator."""


class Dialog(QDialog):
    """It is deleted when it closes, and is never larger than the screen."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(px(width), px(height)).boundedTo(self.screen().availableSize() * 0.9))


def show_menu(widget: QWidget, items: Iterable[MenuItem], at: QPoint | None = None) -> QMenu:
    """At a point in the widget, or else under it."""
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for item in items:
        if isinstance(item, QAction):
            menu.addAction(item)
        elif item:
            menu.addAction(*item)
        else:
            menu.addSeparator()
    # The menu takes the mouse, so a button is never told that it has left and would stay lit.
    widget.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    QWidget.update(widget)  # An item view's own `update` wants an index.
    menu.popup(widget.mapToGlobal(widget.rect().bottomLeft() if at is None else at))
    return menu


def show_actions_on_right_click(view: QAbstractScrollArea) -> None:
    """Qt's own menu for this ends the program if the view is deleted while it is open."""

    def show(at: QPoint) -> None:
        show_menu(view.viewport(), view.actions(), at)

    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(show)


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Sheetapp", text, parent=parent)
    box.setFont(font())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def complain(parent: QWidget | None, text: str) -> None:
    """What would make the box taller than a small screen goes under Show Details."""
    box, paragraphs = _box(parent, QMessageBox.Icon.Warning, text), text.split("\n\n")
    if (rest := len(paragraphs) - MOST_PARAGRAPHS) > 1:
        box.setText("\n\n".join([*paragraphs[:MOST_PARAGRAPHS], f"…and {rest:,} more."]))
        box.setDetailedText(text)
    close = Button("OK", primary=True, parent=box)
    box.addButton(close, QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(close)
    box.exec()


def complain_of(parent: QWidget | None, problems: list[str]) -> None:
    if problems:
        complain(parent, "\n\n".join(problems))


def ask(
    parent: QWidget | None, question: str, answers: Mapping[str, T], *, cautious: bool = False
) -> T:
    """The value of the button chosen. Escape gives the last; Enter the first, unless `cautious`."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    role, chosen = QMessageBox.ButtonRole, list(answers.values())
    roles = [role.AcceptRole, *[role.DestructiveRole] * (len(answers) - 2), role.RejectRole]
    default = role.RejectRole if cautious else role.AcceptRole
    for (caption, value), kind in zip(answers.items(), roles, strict=True):
        button = Button(caption, partial(chosen.append, value), primary=kind == default, parent=box)
        box.addButton(button, kind)
        if kind == default:
            box.setDefaultButton(button)
    box.exec()
    return chosen[-1]


def confirm(parent: QWidget, question: str, verb: str, *, cautious: bool = False) -> bool:
    return ask(parent, question, {verb: True, "Cancel": False}, cautious=cautious)


def may_replace(parent: QWidget, fact: str) -> bool:
    return confirm(parent, f"{fact} Replace it?", "Replace", cautious=True)


def text(parent: QWidget, title: str, question: str, suggested: str) -> str:
    """What was typed, or nothing on Cancel."""
    dialog, box = QDialog(parent), TextBox(question)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(px(380))
    box.setText(suggested)
    box.selectAll()
    box.returnPressed.connect(dialog.accept)
    cancel, ok = Button("Cancel", dialog.reject), Button("OK", dialog.accept, primary=True)
    vbox(Label(question), box, 6, hbox(STRETCH, cancel, ok), parent=dialog, margins=16)
    box.setFocus()
    typed = box.text().strip() if dialog.exec() else ""
    dialog.deleteLater()
    return typed


def files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(usual_folder()), kinds)
    return list(map(Path, names))


def dropped_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def choose_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(name) if name else None


def file_to_write(parent: QWidget, title: str, suggested: Path, kinds: str) -> Path | None:
    """A file with the suggested suffix. The user has agreed to replace it, if it exists."""
    name = QFileDialog.getSaveFileName(parent, title, str(suggested), kinds)[0]
    if not name or name.lower().endswith(suggested.suffix):
        return Path(name) if name else None
    # The dialog asked only about the name without its suffix.
    path = Path(name + suggested.suffix)
    free = not path.exists() or may_replace(parent, f"{path.name} already exists.")
    return path if free else None
