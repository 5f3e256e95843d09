"""What the program remembers between runs, and where it keeps it."""

import os
from pathlib import Path

from PySide6.QtCore import QFileInfo, QSettings, QStandardPaths

from sheetapp.storage.files import folded_name, same_file

RECENT_FILES_KEPT = 10


def data_folder() -> Path:
    """Where settings, templates and recovery data go. `SHEETAPP_HOME` moves it."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("SHEETAPP_HOME") or usual)


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def remembered_paths(key: str) -> list[Path]:
    names = settings().value(key, [], list)
    return [Path(name) for name in names if name] if isinstance(names, list) else []


def remember_paths(key: str, paths: list[Path]) -> None:
    if paths != remembered_paths(key):  # Each write waits for the disk.
        settings().setValue(key, [str(path) for path in paths] or "")


def recent_files() -> list[Path]:
    return remembered_paths("recent")


def note_recent(path: Path) -> None:
    name = folded_name(path.name)  # Only namesakes are looked up: another's drive may be slow.
    others = [p for p in recent_files() if folded_name(p.name) != name or not same_file(p, path)]
    remember_paths("recent", [path, *others][:RECENT_FILES_KEPT])


def known_campaigns(game_key: str) -> list[Path]:
    """The game's campaigns that are still there, the one last used first."""
    return [
        path for path in remembered_paths(f"campaigns/{game_key}") if QFileInfo(str(path)).isFile()
    ]


def all_known_campaigns() -> list[Path]:
    """Of every game. An export's thread cannot ask Qt for them."""
    keys = (key for key in settings().allKeys() if key.startswith("campaigns/"))
    return list(dict.fromkeys(path for key in keys for path in remembered_paths(key)))


def note_campaign(game_key: str, path: Path) -> None:
    others = [each for each in known_campaigns(game_key) if not same_file(each, path)]
    remember_paths(f"campaigns/{game_key}", [path, *others][:RECENT_FILES_KEPT])
    if settings().contains(key := campaign_choice_key(game_key)):
        settings().remove(key)


def known_game_files() -> list[Path]:
    """The `.game` files that have been opened and are still there, the last one first."""
    return [path for path in remembered_paths("games") if QFileInfo(str(path)).isFile()]


def note_game_file(path: Path, *, known: bool = True) -> None:
    others = [each for each in known_game_files() if not same_file(each, path)]
    remember_paths("games", [*[path] * known, *others][:RECENT_FILES_KEPT])


def campaign_choice_key(game_key: str) -> str:
    """The setting that holds what was chosen for new characters, if not the last campaign."""
    return f"campaign_choice/{game_key}"


def usual_folder() -> Path:
    """Where file dialogs start."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(path.parent for path in recent_files()), Path(documents)]
    return next((folder for folder in folders if folder.is_dir()), Path.home())
