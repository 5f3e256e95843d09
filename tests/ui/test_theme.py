from collections import Counter

import pytest
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication
from sheetapp.ui.theme import palette as theme
from sheetapp.ui.theme.palette import Palette, palette_for

from games import GAMES
from screens import TABS, open_table, pages_of


def luminance(colour):
    channels = (colour.redF(), colour.greenF(), colour.blueF())
    linear = [c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("dark", [False, True])
def test_all_text_has_the_contrast_that_wcag_asks(game, dark):
    palette = Palette(dark, game.theme.accent)
    for text in ("text", "muted", "accent", "warning", "bad", "good"):
        for ground in ("background", "card", "field", "tint", "flash"):
            low, high = sorted(luminance(getattr(palette, name)) for name in (text, ground))
            assert (high + 0.05) / (low + 0.05) >= 4.5, (text, ground)


def test_the_theme_is_chosen_in_the_menu(window, qapp):
    window.commands["theme_dark"].trigger()
    qapp.processEvents()
    assert (
        palette_for().card.lightness() < 60
        and window.palette().window().color() == palette_for().background
    )
    window.commands["theme_light"].trigger()
    assert palette_for().card.lightness() > 240


@pytest.mark.parametrize("name", TABS)
def test_no_tab_keeps_a_colour_of_the_theme_before(window, tmp_path, name):
    window.choose_theme("dark")
    table = open_table(window, tmp_path, game := next(iter(GAMES)))
    TABS[name](table)
    dark = palette_for(game.theme)
    stale = {getattr(dark, role).rgb() for role in ("accent", "card", "field")}
    for page in pages_of(window):
        window.choose_theme("dark")
        window.grab()
        window.choose_theme("light")
        QApplication.processEvents()
        picture = window.grab().toImage()
        pixels = Counter(picture.constBits().cast("I"))
        # The edges of letters come to any colour, a few times.
        assert max(pixels[colour] for colour in stale) < 30, page


@pytest.mark.parametrize(("pixels", "expected"), [(13, 280), (14, 280), (21, 420)])
def test_lengths_follow_the_size_of_the_font_and_not_its_face(qapp, monkeypatch, pixels, expected):
    for family in filter(QFontDatabase.isSmoothlyScalable, QFontDatabase.families()[:40]):
        (system_font := QFont(family)).setPixelSize(pixels)
        monkeypatch.setattr(theme, "font", lambda chosen=system_font: chosen)
        assert theme.px.__wrapped__(280) == expected, family
