"""The campaign's file, a character's copy of its rules, and what never leaves it."""

import json
import os
import re
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from campaigns import RENOWN, SANITY, a_number, campaign_of, member_of, top_tables, write_campaign
from games import GAMES
from printed import anywhere_in, rendered, reopened
from sheetapp.cli import run
from sheetapp.engine import GameCharacter, Ruleset, put
from sheetapp.engine.campaign import MOST_KEPT
from sheetapp.engine.fights.party import Party, PartyMember
from sheetapp.engine.game import HOUSE_RULES
from sheetapp.engine.model.edits import add_rows
from sheetapp.engine.model.entry_links import taken_from
from sheetapp.engine.model.library import MOST_ENTRIES
from sheetapp.errors import FileError
from sheetapp.export.pdf.reading.reader import read_pdf
from sheetapp.export.text import as_json, as_text
from sheetapp.storage import campaign, charsheet, party
from sheetapp.storage.following import followed, load_current
from sheetapp.storage.starters import starter_ruleset
from sheets import dice, sheet_of
from varied import varied

FROZEN = Path(__file__).parents[1] / "storage" / "campaign-format-1"
GREYWATER = {
    "name": "Greywater",
    "overrides": {"hit_points.max": "attributes.body.score * 5 + level"},
    "own_values": [{"name": "Renown", "formula": "level * 2"}],
    "library": {"equipment": [{"name": "Ember lantern", "circumstance": 1}]},
}


@pytest.fixture
def greywater(tmp_path):
    return write_campaign(tmp_path / "Greywater.campaign", "anarchy-realms", **GREYWATER)


@pytest.fixture
def maren(greywater, tmp_path):
    (tmp_path / "players").mkdir()
    path = tmp_path / "players" / "Maren.charsheet"
    assert run(["new", str(greywater), str(path)]) == 0
    return path


@pytest.fixture
def show(capsysbinary):
    def show(path):
        assert run(["show", str(path), "--json"]) == 0
        output = capsysbinary.readouterr()
        return json.loads(output.out), output.err.decode()

    return show


def hit_points(shown):
    return shown["values"]["hit_points"]["max"]


def with_secrets(game):
    """Each secret holds the word “hush”."""
    key = next(iter(top_tables(game)))
    return campaign_of(
        game.key,
        overrides={a_number(game): "3"},
        library={key: [{"name": "Open entry"}, {"name": "Hush entry", "secret": True}]},
        enemies=[
            {"character": {"name": "Hush dragon"}},
            {"secret": False, "character": {"name": "Open rat", "private_notes": "hush"}},
        ],
        notes="Open note",
        private_notes="hush",
    )


def test_a_new_character_follows_the_campaign_and_is_told_of_a_change(maren, greywater, show):
    assert json.loads(maren.read_bytes())["campaign"]["file"] == "../Greywater.campaign"
    shown, told = show(maren)
    assert (hit_points(shown), shown["values"]["own_values"][0]["value"], told) == (1, 2, "")
    write_campaign(greywater, "anarchy-realms", **GREYWATER | {"overrides": {"hit_points.max": 9}})
    shown, told = show(maren)
    assert hit_points(shown) == 9
    assert "Greywater has changed. Hit Points: attributes.body.score * 5 + level → 9." in told


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (Path.unlink, ""),
        (lambda path: path.write_text('{"format": 1, "sys'), "cut off"),
        (lambda path: write_campaign(path, "anarea"), "for Anarea"),
        (lambda path: write_campaign(path, "anarchy-realms", name="Fen"), "another campaign, Fen"),
        (lambda path: write_campaign(path, "anarchy-realms", id="other"), "another campaign"),
        (lambda path: (path.unlink(), path.mkdir()), "not an ordinary file"),
    ],
)
def test_the_copy_stands_beside_a_missing_or_broken_campaign(maren, greywater, show, damage, cause):
    damage(greywater)
    shown, told = show(maren)
    assert hit_points(shown) == 1 and cause in told and bool(told) == bool(cause)


def test_a_campaign_on_another_computer_is_not_read(tmp_path):
    content = member_of(campaign_of("anarea"), Path("//server/share/Far.campaign"))
    assert "another computer" in followed(content, tmp_path / "A.charsheet", GAMES)[1]


def test_the_link_holds_after_saving_elsewhere_in_a_party_and_moving_all(maren, greywater, show):
    content, folder = charsheet.load(maren, GAMES), greywater.parent
    charsheet.save(folder / "Copy.charsheet", content)
    party.save(folder / "players" / "Gang.party", Party((PartyMember(content, id="1"),)))
    moved = shutil.copytree(folder, folder.with_name(f"{folder.name} moved"))
    write_campaign(moved / greywater.name, "anarchy-realms", overrides={"hit_points.max": 9})
    assert hit_points(show(moved / "Copy.charsheet")[0]) == 9
    assert hit_points(show(moved / "players" / "Gang.party")[0][0]) == 9


def test_new_takes_the_starter_and_refuses_a_broken_campaign(
    tmp_path, greywater, show, capsysbinary
):
    assert run(["new", "anarchy-realms", str(path := tmp_path / "A.charsheet"), "--starter"]) == 0
    assert hit_points(show(path)[0]) == 10 + 0 * 3 + 1 * 2
    greywater.write_text("{}")
    assert run(["new", str(greywater), str(tmp_path / "B.charsheet")]) == 1
    assert b"This is not a campaign" in capsysbinary.readouterr().err


def test_all_that_a_campaign_holds_survives_its_file(game, tmp_path):
    held = with_secrets(game)
    rules = campaign_of(game.key, own_values=[RENOWN], trackers=[SANITY]).rules
    held = replace(held, rules=rules).keeping(
        GameCharacter(held.ruleset(None), varied(game)), is_enemy=False
    )
    campaign.save(path := tmp_path / "All.campaign", held)
    assert campaign.load(path, GAMES) == held


def test_a_character_carries_no_library_enemies_or_notes(game):
    saved = charsheet.encode(member_of(with_secrets(game))).lower()
    assert b"hush" not in saved and b"open " not in saved


def test_the_players_copy_has_all_but_the_secrets(game):
    shared = campaign.CAMPAIGN.encode(with_secrets(game).for_players()).decode().lower()
    assert "hush" not in shared
    assert all(each in shared for each in ("open entry", "open rat", "open note", a_number(game)))


@pytest.mark.parametrize("choice", [{}, {"cards": True}, {"fillable": True}])
def test_a_pdf_has_the_rules_and_nothing_else_of_the_campaign(game, tmp_path, choice):
    held, key = with_secrets(game), next(iter(top_tables(game)))
    content = member_of(held, tmp_path / "hushfolder" / "hushfile.campaign")
    row = replace(
        taken_from(held.library.named(key, "Hush entry"), content.character), name="Plain"
    )
    content = content.changed_to(add_rows(content.character, (key,), [row]))
    data = rendered(content, **choice).data
    assert not anywhere_in(data, "hush") and not anywhere_in(data, "Hush")
    if not choice.get("cards"):
        assert reopened(data)[0].overrides == {a_number(game): "3"}


def test_a_section_that_is_left_out_takes_the_campaigns_part_of_it_along():
    rules = {"hit_points.max": "own_values.hush.value", "skills.*.step": "own_values.hush.value-5"}
    held = campaign_of("anarchy-realms", overrides=rules, own_values=[RENOWN | {"name": "Hush"}])
    own = sheet_of("anarchy-realms", skills=[{"name": "Sing"}, {"name": "Lore"}]).character
    data = rendered(GameCharacter(held.ruleset(None), own), left_out=frozenset({"own_values"})).data
    assert not anywhere_in(data, "hush") and not anywhere_in(data, "Hush")
    sheet = GameCharacter(replace(held.ruleset(None), campaign=None), reopened(data)[0]).sheet()
    assert [sheet[p].number for p in ("hit_points.max", "skills.lore.step")] == [7, 7 - 5]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"overides": {}}, "campaign: “overides” is not a known key. Did you mean “overrides”"),
        ({"library": []}, "campaign.library: This should be an object"),
        ({"library": {"equipmnt": []}}, "Did you mean “equipment”"),
        ({"library": {"equipment": [{}, {"circumstance": 99}]}}, r"equipment\[2\].circumstance: "),
        (
            {"options": {"hero_point_adds_once": "often"}},
            "options.hero_point_adds_once: .*yes or no",
        ),
        ({"enemies": {}}, "campaign.enemies: This should be a list"),
        ({"enemies": [{"name": "Rat"}]}, r"enemies\[1\]: “name” is not a known key"),
        ({"enemies": [{"character": {"level": 0}}]}, r"enemies\[1\].character.level: "),
        ({"library": {"skills": [{}] * MOST_ENTRIES, "stunts": [{}]}}, "5,000 rows in all"),
        ({"enemies": [{}] * (MOST_KEPT + 1)}, "500 characters at most"),
        ({"enemies": [{"character": {"skills": [{}] * 1000}}] * 21}, "20,000 rows in all"),
        ({"overrides": dict.fromkeys(map(str, range(201)), 1)}, "200 formulas at most"),
        ({"notes": " " * campaign.LARGEST_FILE}, "larger than the limit"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, body, cause):
    path = write_campaign(tmp_path / "Bad.campaign", "anarchy-realms", **body)
    with pytest.raises(FileError, match=f"Bad.campaign: .*{cause}"):
        campaign.load(path, GAMES)


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace('"circumstance": 1', '"circumstance": "+1"'),
        lambda text: text.replace('"format": 1', '"format": 1.0'),
        lambda text: text.replace("hit_points.max", "Hit Points.Max"),
        lambda text: text.replace('"name": "Greywater"', '"name": " Greywater ", "enemies": null'),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
    ],
)
def test_a_file_as_people_save_it_is_the_same_campaign(greywater, vary):
    clean, text = (
        campaign.load(greywater, GAMES),
        json.dumps(json.loads(greywater.read_bytes()), indent=1),
    )
    assert vary(text) != text
    greywater.write_bytes(vary(text).encode())
    assert campaign.load(greywater, GAMES) == clean


def test_differences_name_what_changed(greywater):
    library = {"equipment": [{"name": "Ember lantern", "circumstance": 2}]}
    new = campaign_of("anarchy-realms", **GREYWATER | {"library": library, "notes": "Rain"})
    assert list(map(str, campaign.CAMPAIGN.differences(campaign.load(greywater, GAMES), new))) == [
        "Library › Equipment › Ember lantern › Circumstance: +1 → +2",
        "Notes: — → Rain",
    ]


def contains(whole, part):
    if isinstance(part, dict):
        return all(key in whole and contains(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(contains, whole, part))
    return whole == part


@pytest.mark.parametrize(
    "path",
    sorted(FROZEN.parent.glob("campaign-format-*/*.campaign")),
    ids=lambda path: f"{path.parent.name[-1]} {path.stem}",
)
def test_a_released_campaign_opens_whole(path):
    saved_again = json.loads(campaign.CAMPAIGN.encode(campaign.load(path, GAMES)))
    assert contains(saved_again["campaign"], json.loads(path.read_bytes())["campaign"])


def test_an_entry_of_format_1_names_a_skill_of_the_book_by_its_id(tmp_path):
    library = {"weapons": [{"name": "Katana", "skill": "blade_weapons"}]}
    path = write_campaign(tmp_path / "Old.campaign", "anarcha-australis", library=library)
    held = campaign.load(path, GAMES)
    katana = taken_from(held.library.named("weapons", "Katana"), held.game.blank())
    assert katana.skill == "blade_weapons"


def test_a_released_character_follows_its_released_campaign(show):
    shown, told = show(FROZEN / "Maren.charsheet")
    values = shown["values"]
    assert (hit_points(shown), told) == (3 * 5 + 8 + 2, "")  # Body 3, level 8, and Hardy.
    assert values["trackers"][0]["current"] == 10 + 8 - 3 and values["hero_point"]["adds"] == 2
    assert [skill["flat_bonus"] for skill in values["skills"]] == [4]  # Master is step 4.


def test_a_campaign_with_no_id_is_followed_once_it_has_one_and_a_new_name(maren, greywater, show):
    held = campaign.load(greywater, GAMES)
    campaign.save(greywater, held.with_rules(id=held.rules.lasting_id(), name="Fen").for_players())
    assert "Greywater → Fen" in show(maren)[1]


@pytest.fixture
def passed_on(tmp_path):
    """A referee's file, the players' older copy of it, and a character that names either."""

    def passed_on(named):
        held = campaign_of("anarchy-realms", id="fen", name="Fen", overrides={"hit_points.max": 7})
        charsheet.save(path := tmp_path / "A.charsheet", member_of(held, tmp_path / named))
        for name, each, points in (("Own", held, "9"), ("Copy", held.for_players(), "8")):
            changed = each.with_rules(overrides={"hit_points.max": points})
            campaign.save(tmp_path / f"{name}.campaign", changed)
        return path

    return passed_on


@pytest.mark.parametrize(
    ("named", "opened", "points"),
    [
        ("Own", ["Copy"], 9),
        ("Copy", [], 8),  # The referee's file holds secrets, so lying nearby is not enough.
        ("Copy", ["Copy", "Own"], 9),
        ("Copy", ["Own", "Twin"], 8),
        ("Gone", [], 8),
        ("Gone", ["Copy", "Own"], 9),
    ],
)
def test_the_referees_file_and_the_players_copy_stand_in_for_each_other(
    passed_on, tmp_path, named, opened, points
):
    path = passed_on(f"{named}.campaign")
    shutil.copy(tmp_path / "Own.campaign", tmp_path / "Twin.campaign")
    (tmp_path / "Broken.campaign").write_text('{"fen": "players_copy')
    found = load_current(path, GAMES, lambda _: [tmp_path / f"{n}.campaign" for n in opened])
    assert found.sheet()["hit_points.max"].number == points
    assert found.ruleset.campaign.path.stem == named


def test_the_latest_players_copy_of_the_same_campaign_is_taken(passed_on, tmp_path, show):
    path = passed_on("Gone.campaign")
    os.utime(tmp_path / "Copy.campaign", (1e9, 1e9))
    for name, own_id, points in (("Copy (1)", "fen", 10), ("Other", "fenland", 11)):
        body = {"id": own_id, "name": "Fen", "overrides": {"hit_points.max": points}}
        write_campaign(tmp_path / f"{name}.campaign", "anarchy-realms", players_copy=True, **body)
    assert hit_points(show(path)[0]) == 10


@pytest.mark.parametrize(
    "choice", [{}, {"cards": True}, {"paper": "phone"}, {"left_out": frozenset({HOUSE_RULES.key})}]
)
@pytest.mark.parametrize("key", ["anarchy-realms", "anarea"])
def test_starter_formulas_are_marked_in_a_pdf_and_once_it_is_reopened(key, choice):
    content = starter_ruleset(GAMES.named(key)).random_character(dice())
    data = rendered(content, **choice).data
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)
    assert re.search(r"\d‡", text) and "‡ Sheetapp’s starter rule" in text
    again = GameCharacter(Ruleset(content.game), reopened(data)[0])
    sheet = charsheet.decode(charsheet.encode(again), GAMES).sheet()
    (path,) = [path for path in sheet.starter_paths if path.startswith("hit_points")]
    assert "(starter rule)" in as_text(sheet) and path in as_json(sheet)["starter_rules"]
    assert (
        path
        not in sheet.recalculated(put(sheet.character, ("overrides", path), "999")).starter_paths
    )


def test_a_pdf_holds_the_most_rules_of_a_character_and_of_its_campaign():
    def rules(word):
        rows = [{"name": f"{word} {n}", "formula": n + 1} for n in range(200)]
        return {"trackers": rows, "overrides": {f"trackers.{word}_{n}.max": 5 for n in range(200)}}

    held = campaign_of("anarea", **rules("ours"))
    content = GameCharacter(held.ruleset(None), sheet_of("anarea", **rules("mine")).character)
    data = rendered(content, fillable=True).data
    ((again, _),) = read_pdf(data, GAMES)
    assert [row["max"].number for row in again.sheet().rows("trackers")] == [5] * 400
    fields = PdfReader(BytesIO(data)).get_fields()
    assert all(f"1.trackers/{row.id}/used" in fields for row in again.character.trackers)


def test_show_gives_a_campaigns_rules(greywater, capsysbinary):
    assert run(["show", str(greywater)]) == 0
    shown = capsysbinary.readouterr().out.decode()
    assert shown.startswith("Greywater\nAnarchy Realms campaign · 0 kept characters\n")
    assert "Hit Points: attributes.body.score * 5 + level" in shown and "Equipment: 1" in shown
