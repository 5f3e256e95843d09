"""Character sheets for tabletop games. Nothing outside `sheetapp.ui` imports Qt."""

__version__ = "1.3.0"
