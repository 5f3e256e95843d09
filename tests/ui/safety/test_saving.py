"""Saving and closing, for every kind of document."""

import errno
import os
from pathlib import Path

import pytest

from outside import in_file


@pytest.mark.parametrize(
    ("owner", "step", "number"),
    [(os, "fsync", errno.ENOSPC), (Path, "replace", errno.EIO), (Path, "open", errno.EROFS)],
)
def test_a_failed_save_says_so_and_keeps_both(
    window, path, subject, set_con, user, monkeypatch, owner, step, number
):
    real = getattr(owner, step)

    def fail(*arguments):
        if arguments[1:] == ("rb",):
            return real(*arguments)
        raise OSError(number, os.strerror(number))

    before = path.read_bytes()
    set_con(9)
    user.answers.append("Save")
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, fail)
        assert not window.close()
    (complaint,) = user.complaints
    assert "Ryobi was not saved" in complaint and os.strerror(number) in complaint
    assert path.read_bytes() == before and subject.modified
    window.save()
    assert in_file(path).stats.con == 9


def test_a_failed_save_as_keeps_the_old_path(window, path, subject, user):
    user.files.append(path.parent / "no such folder" / path.name)
    window.save(choose_file=True)
    assert subject.path == path and "no such folder" in user.complaints[0]


def test_undo_after_saving_is_a_change_and_redo_is_none(window, subject, set_con):
    set_con(9)
    window.save()
    assert not window.isWindowModified()
    window.undo()
    assert window.isWindowModified()
    assert window.tab_area.strip.accessibleTabName(0).endswith("not saved")
    window.redo()
    assert not window.isWindowModified()


@pytest.mark.parametrize(
    ("answer", "closes", "con"), [("Save", True, 9), ("Don’t Save", True, 7), ("Cancel", False, 7)]
)
def test_closing_asks_about_changes(window, path, subject, set_con, user, answer, closes, con):
    set_con(9)
    user.answers.append(answer)
    assert window.tab_area.close_tab(window.tab_area.current) == closes
    assert in_file(path).stats.con == con


@pytest.mark.symlinks
def test_a_file_opens_once_by_any_of_its_names(window, path, subject, tmp_path):
    (link := tmp_path / f"Link{path.suffix}").symlink_to(path)
    window.tab_area.open([path, link])
    assert len(window.tab_area.tabs) == 1


def test_a_file_that_is_open_in_another_tab_is_not_overwritten(
    window, path, subject, set_con, user
):
    before = path.read_bytes()
    window.tab_area.show_document(type(subject)(window.workspace, subject.content))
    set_con(1)
    user.files.append(path)
    window.save()
    assert path.read_bytes() == before and "open in another tab" in user.complaints[0]
