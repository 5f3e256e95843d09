"""The Windows installer."""

from pathlib import Path

from freezing import freeze_here
from project import release_file, run
from sheetapp import __version__
from trial.program import Program
from trial.smoke import smoke_test

HERE = Path(__file__).parent


def build(work: Path) -> Path:
    return make_installer(freeze_here(work), work)


def make_installer(frozen: Path, work: Path) -> Path:
    installer = release_file("windows-setup.exe")
    icon = work / "sheetapp.ico"
    values = {"VERSION": __version__, "FROZEN": frozen, "ICON": icon, "OUTPUT": installer}
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")
    return installer


def try_out(installer: Path, work: Path) -> None:
    """Only the frozen folder: the installer would replace the builder's own copy of Sheetapp."""
    frozen, home = work / "dist" / "Sheetapp", work / "Żółć home"
    home.mkdir()
    smoke_test(Program.apart([frozen / "sheetapp-cli.exe"], [frozen / "Sheetapp.exe"], home))
