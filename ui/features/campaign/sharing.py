"""What a sheet gives to its campaign, and the copy of a campaign that players get."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sheetapp.engine import Address, Character, GameCharacter
from sheetapp.engine.campaign import (
    Campaign,
    add_to_library,
    ids_once_joined,
    joined,
    share_all_rules,
    share_house_rule,
    share_options,
    share_rows,
)
from sheetapp.engine.layout.cells import house_rule_path
from sheetapp.engine.model.campaign_rules import NO_RULES
from sheetapp.engine.model.library import is_secret
from sheetapp.engine.rules.pattern_titles import pattern_for
from sheetapp.errors import FileError, InputError
from sheetapp.history import Undoable
from sheetapp.storage.campaign import CAMPAIGN
from sheetapp.storage.files import file_name, same_file
from sheetapp.storage.following import is_missing
from sheetapp.storage.kinds import FileState

from ...documents.campaign import CampaignDocument
from ...documents.character import CharacterDocument
from ...settings import usual_folder
from ...widgets import prompts
from ...widgets.requests import CampaignRequest
from ..files.wording import bullet_list
from ..tabs.tab_area import TabArea
from .browser import LibraryBrowser
from .choosing import Chosen, campaign_from_file, choose_campaign, new_campaign
from .members import ask_about_own_rules

Transfer = Callable[[Campaign, Character], tuple[Campaign, Character]]
_FOR_ALL = "Use for the whole campaign"


def answer(tab_area: TabArea, document: CharacterDocument, request: CampaignRequest) -> None:
    address, before = request.address, document.character
    ids_in = partial(ids_once_joined, before, table=address, row_ids=request.row_ids)

    def moving(campaign: Campaign, character: Character) -> tuple[Campaign, Character]:
        return share_rows(campaign, character, address[0], ids_in(character))

    def adding(campaign: Campaign, character: Character) -> tuple[Campaign, Character]:
        return _add_to_library(tab_area, address, ids_in(character), campaign, character)

    match request.task:
        case "open":
            open_campaign(tab_area, document)
        case "share_rule":
            share_rule(tab_area, document, address)
        case "share_rows":
            _transfer(tab_area, document, _FOR_ALL, moving, "Now a rule of {}.")
        case "add_to_library":
            _transfer(tab_area, document, "Add to the library", adding, "Now in the library of {}.")
        case "browse_library":
            LibraryBrowser(tab_area, document, address).open()


def open_campaign(tab_area: TabArea, document: CharacterDocument) -> None:
    """The character's own, which it is given first if it has none."""
    has_one = _transfer(tab_area, document, "Join a campaign", lambda *both: both)
    if has_one and document.campaign:
        tab_area.show_document(document.campaign)


def share_rule(tab_area: TabArea, document: CharacterDocument, address: Address) -> None:
    """The house rule or the option at that address."""
    document.commit_draft()
    if (key := ".".join(address)) in document.game.options:
        _transfer(tab_area, document, _FOR_ALL, partial(_share_option, key), "Now an option of {}.")
        return
    if (path := house_rule_path(address)) not in document.character.overrides:
        tab_area.workspace.notice.emit("Select a value that has a house rule of its own.")
        return
    pattern: str | None = pattern_for(document.sheet, path)
    if pattern and path in document.sheet.values:
        every, one = document.sheet.label_of(pattern), document.sheet.values[path].title
        answers = {every[:60]: pattern, f"Only {one[:60]}": "", "Cancel": None}
        pattern = prompts.ask(tab_area, "What is the campaign’s rule for?", answers)
    if pattern is not None:
        moving = partial(share_house_rule, path=path, pattern=pattern)
        _transfer(tab_area, document, _FOR_ALL, moving, "Now a rule of {}.")


def share_all(tab_area: TabArea, document: CharacterDocument) -> None:
    name = "Use all house rules for the whole campaign"
    done = "Its house rules and options are now those of {}."
    _transfer(tab_area, document, name, share_all_rules, done)


def keep(tab_area: TabArea, document: CharacterDocument, *, is_enemy: bool) -> None:
    """A copy of the character. The character itself joins the campaign if it is in none."""

    def keeping(campaign: Campaign, character: Character) -> tuple[Campaign, Character]:
        content = document.content.changed_to(character)
        return campaign.keeping(content, is_enemy=is_enemy), character

    role = "an enemy" if is_enemy else "a starting character"
    _transfer(tab_area, document, f"Keep as {role}", keeping, f"Kept as {role} in {{}}.")


def share_with_players(tab_area: TabArea, document: CampaignDocument) -> None:
    document.commit_draft()
    name = file_name(f"{document.title} for players", CAMPAIGN.suffix)
    folder = document.path.parent if document.path else usual_folder()
    path = prompts.file_to_write(
        tab_area, "Share with Players", folder / name, CAMPAIGN.file_filter
    )
    if not path:
        return
    try:
        _check_holds_no_secrets(tab_area, path, document)
        if not (document.saved.content and document.saved.content.rules.id):
            # Only an id makes the two files one campaign.
            document.apply("Give the campaign an id", document.with_id(document.campaign))
            if not tab_area.saver.save(document):
                return
        CAMPAIGN.save(path, document.content.for_players().with_rules(name=document.title))
    except FileError as error:
        prompts.complain(tab_area, str(error))
        return
    said = f"Wrote {path.name}, without anything that is marked secret."
    if telling := document.content.library.giving_secrets_away():
        names = bullet_list(entry.name[:60] for entry in telling)
        said += f" These are left out too, as they hold or name a secret entry:\n{names}"
    tab_area.workspace.notice.emit(said)


def _check_holds_no_secrets(tab_area: TabArea, path: Path, shared: CampaignDocument) -> None:
    """What sharing replaces is kept nowhere else. Raises `FileError`."""
    if shared.path and same_file(path, shared.path):
        raise FileError(path, "That is the campaign’s own file, and its secrets would be lost.")
    found = CAMPAIGN.state_of(path, tab_area.workspace.games, FileState()).content
    if found and found.has_secrets:
        raise FileError(path, "That file has secrets, which would be lost. Choose another name.")


def _share_option(key: str, campaign: Campaign, character: Character) -> tuple[Campaign, Character]:
    return share_options(campaign, character, [key]), character


def _add_to_library(
    tab_area: TabArea, table: Address, ids: Sequence[str], campaign: Campaign, character: Character
) -> tuple[Campaign, Character]:
    """Entries are replaced only once the user has seen how. Raises `InputError`."""
    changed, character = add_to_library(campaign, character, table, ids)
    staying = set(changed.library.entries(table[-1]))
    if replaced := [e for e in campaign.library.entries(table[-1]) if e not in staying]:
        names = bullet_list(e.name[:60] + " (secret)" * is_secret(e) for e in replaced)
        changes = bullet_list(CAMPAIGN.differences(campaign, changed))
        question = f"The library already has:\n\n{names}\n\nReplace what it holds?\n\n{changes}"
        if not prompts.confirm(tab_area, question, "Replace", cautious=True):
            raise InputError("The library is as it was.")
    return changed, character


def _transfer(
    tab_area: TabArea, document: CharacterDocument, step: str, transfer: Transfer, done: str = ""
) -> bool:
    """Change the character and its campaign as one step. The first use makes the campaign."""
    workspace = tab_area.workspace
    workspace.commit_drafts()
    if not (campaign := _campaign_for(tab_area, document)):
        return False
    content = document.content if document.campaign else joined(document.content, campaign.ruleset)
    try:
        changed, character = transfer(campaign.campaign, content.character)
    except InputError as error:
        workspace.notice.emit(str(error))
        return False
    changed = campaign.edited_to(changed)
    ruleset = campaign.ruleset_of(changed)
    content = GameCharacter(ruleset, character)
    if not (document.campaign or document.campaign_error):
        if not (settling := ask_about_own_rules(tab_area, [content])):
            return False
        content = settling(content)
    changes: dict[Undoable, object] = {campaign: changed, **document.changes_to(content)}
    if document.campaign:
        changes.pop(document.link, None)  # It follows by itself, on Undo too.
    for other in _with_same_copy(tab_area, document):
        changes |= other.changes_to(joined(other.content, ruleset))
    workspace.history.apply(step, changes)
    workspace.look_for_campaigns()  # Its file may be back where it was.
    if done:
        workspace.notice.emit(done.format(campaign.title))
    return True


def _campaign_for(tab_area: TabArea, document: CharacterDocument) -> CampaignDocument | None:
    tab_area.workspace.look_for_campaigns()
    if isinstance(document.campaign, CampaignDocument):
        return document.campaign
    carried, error = document.ruleset.campaign, document.campaign_error
    if not (carried and error):
        return choose_campaign(tab_area, document.game, making=True, rules=carried or NO_RULES)
    problem = f"{error.path.name} cannot be found." if is_missing(error) else str(error)
    question = f"{problem}\n\n{document.title} has a copy of its rules, and works without it."
    answers: dict[str, Callable[[], Chosen]] = {
        "Find It…": partial(campaign_from_file, tab_area, document.game),
        "Make One from the Copy…": partial(new_campaign, tab_area, document.game, carried),
        "Cancel": lambda: None,
    }
    return prompts.ask(tab_area, question, answers)()


def _with_same_copy(tab_area: TabArea, document: CharacterDocument) -> list[CharacterDocument]:
    """The other open characters that have lost the same campaign's file go along with this one."""

    def lost(each: CharacterDocument) -> tuple[Path | None, str] | None:
        rules = each.ruleset.campaign
        return (rules.path, rules.id or rules.name) if rules and each.campaign_error else None

    others = (d for d in tab_area.workspace.characters() if d.game is document.game)
    return [d for d in others if d is not document and lost(d) and lost(d) == lost(document)]
