"""How long a campaign's rule takes to reach open characters, and its library to be offered."""

import sys
from pathlib import Path
from random import Random
from statistics import median

from commands import seconds
from common import print_table
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from responses import REPEATS, settle, timed
from sheetapp.ui.app.application import configure
from sheetapp.ui.app.window import Window
from sheetapp.ui.documents.campaign import CampaignDocument
from sheetapp.ui.features.party.tab import show_party
from sheetapp.ui.features.sheet.table import TableView

from sheetapp.dice import Roller
from sheetapp.engine.campaign import Campaign
from sheetapp.engine.model.campaign_rules import NO_RULES
from sheetapp.engine.model.library import NO_LIBRARY, library_tables
from sheetapp.storage import campaign
from sheetapp.storage.starters import starter_ruleset
from sheetapp.systems import BUILT_IN

CHARACTERS = 4
ENTRIES = 200
TABLE = {"anarea": "weapons"}
"""The table that has the entries, where it is not the skills."""


def campaign_of(game, entries):
    key = TABLE.get(game.key, "skills")
    table = library_tables(game.character)[key]
    rows = [table.row_type(name=f"Sword of the {n}th sea") for n in range(entries)]
    rules = starter_ruleset(game).campaign or NO_RULES
    return Campaign(game, rules, NO_LIBRARY.with_rows(key, rows, game.blank())), key


def changing_a_rule(document):
    """Each change is to the maximum of the game's first pool."""
    path, times = document.game.pools.items[0].full, []
    for number in range(REPEATS):
        rules = document.campaign.rules
        rules = replace(rules, overrides={**rules.overrides, path: f"{number + 10} + 1"})
        times.append(timed(document.apply, "Change", replace(document.campaign, rules=rules)))
        settle()
    return median(times)


def slowest_key(view, key):
    """The median for the slowest of the keys that begin an entry's name."""
    for page in range(view.tabs.count()):
        view.tabs.setCurrentIndex(page)
        for table in view.page.findChildren(TableView):
            if table.table.key == key and table.add_button:
                runs = []
                for _ in range(REPEATS):
                    table.add()
                    settle()
                    editor = table.grid.indexWidget(table.grid.currentIndex())
                    runs.append([timed(QTest.keyClick, editor, letter) for letter in "sword of"])
                    for _ in range(2):
                        QTest.keyClick(editor, Qt.Key.Key_Escape)
                    settle()
                return max(map(median, zip(*runs, strict=True)))
    raise LookupError(key)


def measure(game, path, times):
    held, key = campaign_of(game, ENTRIES * times)
    campaign.save(path, held)
    window, figures = Window(BUILT_IN), {}
    window.resize(1280, 720)
    window.show()
    tab_area = window.tab_area
    figures["Open the campaign"] = timed(tab_area.open, [path])
    document = window.workspace.load(path, CampaignDocument)
    figures["Open its Library page"] = timed(tab_area.current.turn_page, 1)
    tab_area.current.turn_page(-1)
    contents = [
        document.ruleset.random_character(Roller(Random(n))) for n in range(CHARACTERS * times)
    ]
    party = show_party(tab_area)
    party.members.add_new(contents)
    settle()
    figures["A rule reaches them all, in a party that is in front"] = changing_a_rule(document)
    tab_area.add_tabs(list(map(tab_area.tab_of, party.documents())))
    figures["Completion, slowest key"] = slowest_key(tab_area.current, key)
    tab_area.show_document(document)
    settle()
    figures["A rule reaches them all, with a tab each"] = changing_a_rule(document)
    window.background.finish()
    window.deleteLater()
    settle()
    return figures | on_the_command_line(path)


def on_the_command_line(path):
    """With a character who follows the campaign, so that its file is read too."""
    sheetapp, follower = Path(sys.executable).with_name("sheetapp"), path.with_suffix(".charsheet")
    seconds([sheetapp, "new", path, follower, "--random", "--seed", "1"], path.parent, 1)
    commands = {
        "`show` on the campaign": ["show", path],
        "`show` on a character in it": ["show", follower],
        "`export` a character in it": ["export", "--replace", follower, "-o", "follower.pdf"],
    }
    return {name: 1000 * seconds([sheetapp, *each], path.parent) for name, each in commands.items()}


def main(folder):
    configure(QApplication.instance() or QApplication([]))
    games = list(BUILT_IN)
    columns = [
        [measure(game, folder / f"{game.key}-{times}.campaign", times) for times in (1, 10)]
        for game in games
    ]
    rows = [
        [name, *(f"{one[name]:.0f} ({ten[name]:.0f})" for one, ten in columns)]
        for name in columns[0][0]
    ]
    print_table(["Campaigns, in ms (ten times the size)", *(game.title for game in games)], rows)
