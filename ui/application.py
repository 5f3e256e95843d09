"""Starting the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from sheetapp import __version__

from .look.theme import apply_theme
from .settings import settings
from .window import Window


def dress(application: QApplication) -> None:
    """Name the program, and give it its theme."""

    def follow_the_system() -> None:
        apply_theme(str(settings().value("theme", "system")))

    application.setApplicationName("Sheetapp")
    application.setApplicationVersion(__version__)
    application.setStyle("Fusion")
    application.styleHints().colorSchemeChanged.connect(follow_the_system)
    follow_the_system()


def run_window(arguments: Sequence[str]) -> int:
    application = QApplication(["sheetapp"])
    dress(application)
    window = Window()
    window.desk.open(map(Path, arguments))
    if not window.desk.tabs:
        window.show_start()
    window.show()
    return application.exec()
