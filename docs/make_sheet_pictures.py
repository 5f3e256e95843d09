"""Draws the first page of an example of each game into docs/images/sheet-<key>.png."""

from pathlib import Path

from PIL import Image

from sheetapp import pdf
from sheetapp.storage import charsheet
from sheetapp.systems import PACKAGES, examples_of

IMAGES = Path(__file__).parent / "images"
DPI = 100


def make_sheet_pictures(folder: Path = IMAGES) -> None:
    folder.mkdir(exist_ok=True)
    for key in PACKAGES:
        data = pdf.render([charsheet.load(examples_of(key)[-1])], pdf.Options(paper="a4")).data
        # Drawn large and then reduced, so that hairlines stay fine.
        pixels, width, height, stride = pdf.page_image(data, 0, 3 * DPI)
        page = Image.frombytes("RGB", (width, height), pixels, "raw", "RGB", stride).reduce(3)
        page.quantize(32, Image.Quantize.MAXCOVERAGE).save(
            folder / f"sheet-{key}.png", optimize=True
        )


if __name__ == "__main__":
    make_sheet_pictures()
