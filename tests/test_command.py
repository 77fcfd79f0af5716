import errno
import hashlib
import os
from pathlib import Path

import pytest

from forecasting_course.classroom.command import copy_lessons, main
from tools.lessons import lesson_paths


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "release"
    folder.mkdir()
    for name in ("01_a.ipynb", "02_b.ipynb", "Untitled.ipynb"):
        (folder / name).write_text("first edition")
    return folder


@pytest.fixture
def launches(monkeypatch):
    calls = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", calls.append)
    return calls


def test_copies_every_lesson_and_opens_jupyterlab_there(tmp_path, monkeypatch, launches):
    monkeypatch.chdir(tmp_path)
    main(["my course/week 1", "--no-browser", "--port=9000"])
    folder = tmp_path / "my course" / "week 1"
    assert sorted(path.name for path in folder.glob("*.ipynb")) == [path.name for path in lesson_paths()]
    assert launches == [[str(folder), "--no-browser", "--port=9000"]]


def test_a_second_run_keeps_changes_and_says_so(tmp_path, monkeypatch, capsys, launches):
    monkeypatch.chdir(tmp_path)
    main(["--copy-only"])
    changed = tmp_path / "forecasting-lessons" / lesson_paths()[0].name
    changed.write_text("my answers")
    main(["--copy-only"])
    assert changed.read_text() == "my answers"
    assert f"Kept your {changed.name}" in capsys.readouterr().out
    assert launches == []


@pytest.mark.parametrize("inside", [".", "my data"])
def test_inside_the_lessons_folder_it_carries_on_there(tmp_path, monkeypatch, launches, inside):
    folder = tmp_path / "mine"
    main([str(folder), "--copy-only"])
    (folder / inside).mkdir(exist_ok=True)
    monkeypatch.chdir(folder / inside)
    main([])
    assert launches == [[str(folder.resolve())]]
    assert not list(tmp_path.rglob("forecasting-lessons"))


def test_a_folder_of_the_first_release_is_upgraded(tmp_path, source):
    (tmp_path / "01_a.ipynb").write_text("older edition")
    (tmp_path / ".forecasting-course").write_text(hashlib.sha256(b"older edition").hexdigest() + "\n")
    assert copy_lessons(tmp_path, source) == {"copied": ["01_a.ipynb", "02_b.ipynb"], "kept": [], "older": []}


def test_a_kept_notebook_of_an_older_version_is_told_how_to_finish(tmp_path, capsys):
    first, second = (tmp_path / path.name for path in lesson_paths()[:2])
    first.write_text("my work on the older edition")
    (tmp_path / ".forecasting-course").write_text(hashlib.sha256(b"older edition").hexdigest() + "\n")
    main([str(tmp_path), "--copy-only"])
    second.write_text("my work on this edition")
    capsys.readouterr()
    main([str(tmp_path), "--copy-only"])
    said = capsys.readouterr().out
    assert "older version of the course: 00. " in said and "To finish one" in said
    assert first.read_text() == "my work on the older edition"


def test_lessons_are_written_in_the_folder_itself_and_so_get_its_permissions(tmp_path, source, monkeypatch):
    folders, write = set(), Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda path, data: (folders.add(path.parent), write(path, data)))
    copy_lessons(tmp_path, source)
    assert folders == {tmp_path}


def test_a_new_release_replaces_only_untouched_lessons(tmp_path, source):
    folder = tmp_path / "mine"
    assert copy_lessons(folder, source) == {"copied": ["01_a.ipynb", "02_b.ipynb"], "kept": [], "older": []}
    assert copy_lessons(folder, source) == {"copied": [], "kept": [], "older": []}
    (folder / "01_a.ipynb").write_text("my answers")
    for lesson in source.iterdir():
        lesson.write_text("second edition")
    assert copy_lessons(folder, source) == {
        "copied": ["02_b.ipynb"],
        "kept": ["01_a.ipynb"],
        "older": ["01_a.ipynb"],
    }
    assert (folder / "01_a.ipynb").read_text() == "my answers"
    assert (folder / "02_b.ipynb").read_text() == "second edition"


def test_a_notebook_that_was_there_first_is_kept_and_a_deleted_one_returns(tmp_path, source):
    (tmp_path / "01_a.ipynb").write_text("mine")
    copy_lessons(tmp_path, source)
    (tmp_path / "02_b.ipynb").unlink()
    assert copy_lessons(tmp_path, source) == {
        "copied": ["02_b.ipynb"],
        "kept": ["01_a.ipynb"],
        "older": [],
    }


def test_a_full_disk_leaves_no_half_notebook(tmp_path, monkeypatch):
    def fill_up(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(SystemExit, match="No space left"):
        main([str(tmp_path), "--copy-only"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["file", "file/inside"])
def test_a_file_in_place_of_the_folder_gets_a_clear_error(tmp_path, name, launches):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SystemExit, match="Cannot write the lessons to .*Name a folder"):
        main([str(tmp_path / name)])
    assert launches == []


def test_a_read_only_folder_gets_a_clear_error(tmp_path, monkeypatch):
    def refuse(dir):
        raise PermissionError(errno.EACCES, "Permission denied")

    tmp_path.chmod(0o555)
    if os.access(tmp_path, os.W_OK):  # root and Windows ignore the mode
        monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    with pytest.raises(SystemExit, match="Cannot write the lessons to .*Permission denied"):
        main([str(tmp_path), "--copy-only"])


@pytest.mark.parametrize("arguments", [["--port", "9000"], ["one", "two"]])
def test_ambiguous_arguments_are_refused_before_anything_is_written(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(arguments)
    assert list(tmp_path.iterdir()) == []
