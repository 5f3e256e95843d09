"""The small dialogs: a question, a complaint, a choice of file. Users' text stays text."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from .settings import usual_folder

MOST_PARAGRAPHS = 6


class Default(str):
    """The answer that Enter gives, where that is not the first."""


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Sheetapp", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def complain(parent: QWidget | None, text: str) -> None:
    """What would make the box taller than a small screen goes under Show Details."""
    box, paragraphs = _box(parent, QMessageBox.Icon.Warning, text), text.split("\n\n")
    if (rest := len(paragraphs) - MOST_PARAGRAPHS) > 1:
        box.setText("\n\n".join([*paragraphs[:MOST_PARAGRAPHS], f"…and {rest:,} more."]))
        box.setDetailedText(text)
    box.exec()


def complain_of(parent: QWidget | None, problems: list[str]) -> None:
    if problems:
        complain(parent, "\n\n".join(problems))


def ask(parent: QWidget | None, question: str, *answers: str) -> str:
    """The answer chosen. Enter gives the first or the `Default`, and Escape gives the last."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    role, chosen = QMessageBox.ButtonRole, [answers[-1]]
    roles = [role.AcceptRole, *[role.DestructiveRole] * (len(answers) - 2), role.RejectRole]
    buttons = [box.addButton(answer, kind) for answer, kind in zip(answers, roles, strict=True)]
    default = next((n for n, answer in enumerate(answers) if isinstance(answer, Default)), 0)
    box.setDefaultButton(buttons[default])
    box.buttonClicked.connect(lambda button: chosen.append(answers[buttons.index(button)]))
    box.exec()
    return chosen[-1]


def text(parent: QWidget, title: str, question: str, suggested: str) -> str:
    """What was typed, or nothing on Cancel."""
    typed, accepted = QInputDialog.getText(parent, title, question, text=suggested)
    return typed.strip() if accepted else ""


def files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return [
        Path(n) for n in QFileDialog.getOpenFileNames(parent, title, str(usual_folder()), kinds)[0]
    ]


def file_to_write(parent: QWidget, title: str, suggested: Path, kinds: str) -> Path | None:
    """A file with the suggested suffix. The user has agreed to replace it, if it exists."""
    name = QFileDialog.getSaveFileName(parent, title, str(suggested), kinds)[0]
    if not name or name.lower().endswith(suggested.suffix):
        return Path(name) if name else None
    # The dialog asked only about the name without its suffix.
    path = Path(name + suggested.suffix)
    question = f"{path.name} already exists. Replace it?"
    return (
        path
        if not path.exists() or ask(parent, question, "Replace", "Cancel") == "Replace"
        else None
    )
