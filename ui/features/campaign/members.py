"""Characters joining and leaving a campaign, several at once."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from sheetapp.engine import GameCharacter, Ruleset
from sheetapp.engine.campaign import joined, standalone
from sheetapp.engine.model.character import title_of
from sheetapp.engine.own_rules import overriding
from sheetapp.errors import FileError
from sheetapp.history import Undoable
from sheetapp.numbers import counted
from sheetapp.storage.charsheet import CHARACTER
from sheetapp.storage.following import followed

from ...documents.campaign import CampaignDocument
from ...documents.character import CharacterDocument
from ...settings import known_campaigns
from ...widgets import prompts
from ..files.wording import bullet_list
from ..tabs.tab_area import TabArea
from .choosing import choose_campaign

Change = Callable[[GameCharacter], GameCharacter]
Member = CharacterDocument | Path
"""An open character, or a character's file."""


def join(
    tab_area: TabArea, members: Sequence[Member], campaign: CampaignDocument | None = None
) -> None:
    """Without a `campaign`, the user chooses one for the first character's game."""
    documents = _documents(tab_area, members)
    if documents and not campaign:
        campaign = choose_campaign(tab_area, documents[0].game, making=False)
    if not (documents and campaign):
        return
    fitting, name = [d for d in documents if d.game is campaign.game], campaign.title[:40]
    # A file that is saved at once must not give up its rules for ones that are not saved.
    saves_files = any(each not in tab_area.workspace.documents for each in fitting)
    must_save = not campaign.path or (saves_files and campaign.has_edits)
    if must_save and not tab_area.saver.save(campaign):
        return
    ruleset = campaign.ruleset
    members_already = [each for each in fitting if each.ruleset.campaign == ruleset.campaign]
    new = [each for each in fitting if each not in members_already]
    if not (settling := ask_about_own_rules(tab_area, [joined(d.content, ruleset) for d in new])):
        return
    already = f"Already in {name}: {_named(members_already)}." if members_already else ""
    deed, remark = f"joined {name}", f"{already} {_lost_formulas(new, ruleset)}".strip()
    _change(tab_area, new, f"Join {name}", lambda c: settling(joined(c, ruleset)), deed, remark)
    skipped = [
        f"{d.title} was skipped: it is a character for {d.game.title_beside(campaign.game)}."
        for d in documents
        if d not in fitting
    ]
    prompts.complain_of(tab_area, skipped)


def _lost_formulas(documents: Sequence[CharacterDocument], ruleset: Ruleset) -> str:
    """What to say if the campaign leaves empty what the characters' earlier rules gave."""
    lost: list[str] = []
    for document in (each for each in documents if each.sheet.house_rules):
        now = joined(document.content, ruleset).sheet().values
        emptied = (now[p] for p in document.sheet.house_rules if p in now and now[p].result is None)
        lost += [value.label for value in emptied if value.label not in lost]
    return f"Its Rules page has no formula yet for {', '.join(lost)}." * bool(lost)


def ask_about_own_rules(tab_area: TabArea, joining: Sequence[GameCharacter]) -> Change | None:
    """What to do with their own rules that would win over the campaign's. None to cancel."""
    lines = [
        f"{title_of(content.character)[:40]} › {title[:100]}"
        for content in joining
        for title in overriding(content).titles
    ]
    answers: dict[str, Change | None] = {
        "Keep Them": lambda content: content,
        "Drop Them": lambda content: overriding(content).without,
        "Cancel": None,
    }
    question = (
        f"A character’s own rules count in place of the campaign’s:\n\n{bullet_list(lines)}\n\n"
        "Keep them, or drop them and follow the campaign?"
    )
    return prompts.ask(tab_area, question, answers) if lines else answers["Keep Them"]


def leave(tab_area: TabArea, members: Sequence[Member]) -> None:
    documents = [each for each in _documents(tab_area, members) if each.ruleset.campaign]
    if not documents:
        tab_area.workspace.notice.emit("Nobody here is in a campaign.")
        return

    def without_rules(content: GameCharacter) -> GameCharacter:
        return GameCharacter(replace(content.ruleset, campaign=None), content.character)

    question = f"Should {_named(documents)} keep the campaign’s rules, as house rules?"
    answers = {"Keep the Rules": standalone, "Drop Them": without_rules, "Cancel": None}
    if leaving := prompts.ask(tab_area, question, answers):
        _change(tab_area, documents, "Leave the campaign", leaving, "left the campaign")


def _documents(tab_area: TabArea, members: Sequence[Member]) -> list[CharacterDocument]:
    """One for a file that is not open is known to nothing else."""
    workspace, problems = tab_area.workspace, []
    workspace.commit_drafts()
    documents: list[CharacterDocument] = []
    for member in members:
        known = workspace.document_at(member) if isinstance(member, Path) else member
        if known in workspace.documents and isinstance(known, CharacterDocument):
            documents.append(known)
        elif isinstance(member, Path):
            try:
                content, found = CHARACTER.read(member, workspace.games)
            except FileError as error:
                problems.append(str(error))
                continue
            current = followed(content, member, workspace.games, known_campaigns)[0]
            documents.append(CharacterDocument(workspace, current))
            documents[-1].mark_saved(member, found)
    kept = [f"{each.title} is kept in its campaign." for each in documents if each.holder]
    prompts.complain_of(tab_area, problems + kept)
    return [each for each in dict.fromkeys(documents) if not each.holder]


def _change(
    tab_area: TabArea,
    documents: Sequence[CharacterDocument],
    step: str,
    change: Change,
    deed: str,
    remark: str = "",
) -> None:
    """The open ones change as one undo step. Other files are saved, each keeping a version."""
    workspace, problems = tab_area.workspace, []
    changes: dict[Undoable, object] = {}
    done, saved = [], 0
    for document in documents:
        content = change(document.content)
        if document in workspace.documents:
            changes |= document.changes_to(content)
        elif document.path:
            document.follow(content.ruleset)
            document.set_state(content.character)
            try:
                workspace.write(document, document.path, document.saved)
                saved += 1
            except FileError as error:
                problems.append(str(error))
                continue
        done.append(document)
    workspace.history.apply(step, changes)
    files = f" Saved {counted(saved, 'file')}." * bool(saved)
    if told := (f"{_named(done)} {deed}.{files} {remark}" if done else remark).strip():
        workspace.notice.emit(told)
    prompts.complain_of(tab_area, problems)


def _named(documents: Sequence[CharacterDocument]) -> str:
    return documents[0].title[:60] if len(documents) == 1 else f"{len(documents):,} characters"
