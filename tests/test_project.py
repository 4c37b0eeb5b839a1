"""The project as a whole: its set-up files, its wheel and ``fuzzylab start``."""

import os
import re
import runpy
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

import fuzzylab as fl
from fuzzylab.course.command import main

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = SETTINGS["project"]
CHAPTERS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", **options)


def pins(name):
    text = (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8")
    return [Requirement(line) for line in text.splitlines()]


def test_the_conda_file_has_the_bounds_of_pyproject():
    conda = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *packages, pip, rest = conda["dependencies"]
    assert (pip, rest) == ("pip", {"pip": ["-e .[test]"]})  # pip adds whatever conda does not.
    declared = {*PROJECT["dependencies"], "python" + PROJECT["requires-python"]}
    assert {package.replace("-base", "") for package in packages} <= declared


@pytest.mark.parametrize("name", ["course", "teach", "test", "benchmark"])
def test_the_lock_files_meet_pyproject_and_agree(name):
    locked = pins(name)
    more = {"course": [], **PROJECT["optional-dependencies"], **SETTINGS["dependency-groups"]}
    for wanted in map(Requirement, PROJECT["dependencies"] + more[name]):
        if wanted.name == PROJECT["name"]:
            continue
        versions = [next(iter(pin.specifier)).version for pin in locked if pin.name == wanted.name]
        assert versions and all(version in wanted.specifier for version in versions), wanted
    everything = {(pin.name, pin.specifier) for pin in pins("benchmark")}
    assert {(pin.name, pin.specifier) for pin in locked} <= everything


def test_uv_gets_pips_mirror_or_is_not_used():
    uv_settings = runpy.run_path(str(ROOT / "run.py"))["uv_settings"]
    lines = [
        b":env:.index-url='https://near.example/simple'",
        b"download.no-index='1'",
        b"global.find-links='\\nwheels\\nmore'",
        b"global.index-url='https://far.example/simple'",
        b"install.trusted-host='near.example'",
    ]
    settings = uv_settings(b"\r\n".join(lines))
    assert settings["UV_INDEX_URL"] == "https://near.example/simple"
    assert settings["UV_FIND_LINKS"] == "wheels,more"
    assert settings["UV_INSECURE_HOST"] == "near.example"
    assert uv_settings(b"\n".join([*lines, b"global.no-index='1'"])) is None


def test_start_adds_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "我的 course"
    main(["start", str(folder), "--no-launch"])
    edited, lost = (folder / "notebooks" / name for name in CHAPTERS[:2])
    edited.write_bytes(b"my notes")
    lost.unlink()
    main(["start", str(folder), "--no-launch"])
    assert edited.read_bytes() == b"my notes"
    assert lost.read_bytes() == (ROOT / "notebooks" / lost.name).read_bytes()
    assert "1 added" in capsys.readouterr().out.splitlines()[-1]


def test_newer_chapters_are_named_and_taken_without_loss(tmp_path, capsys, monkeypatch):
    course, folder = tmp_path / "course", tmp_path / "mine"
    monkeypatch.setattr("fuzzylab.course.start.COURSE", course)
    names = ["notebooks/a.ipynb", "notebooks/b.ipynb", "notebooks/c.ipynb", "exercises/e.ipynb"]

    def write(root, names, text):
        for name in names:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)

    def start(*options):
        main(["start", str(folder), "--no-launch", *options])
        return capsys.readouterr().out

    write(course, names, "old")
    start()
    write(folder, names[1:], "my work")
    assert "newer version" not in start()
    write(course, [*names[:2], names[3]], "new")
    assert "newer version: a, b." in start() and "newer version: a, b." in start()
    assert "kept as: b-mine.ipynb." in start("--update")
    found = {path.stem: path.read_text() for path in folder.glob("*/*.ipynb")}
    assert found == {"a": "new", "b": "new", "b-mine": "my work", "c": "my work", "e": "my work"}
    assert "newer version" not in start()

    (folder / ".fuzzylab-chapters").unlink()  # As version 1 left a folder.
    write(folder, names[1:2], "more work")
    assert "kept as: b-mine-2.ipynb, c-mine.ipynb." in start("--update")
    assert (folder / "notebooks/b-mine.ipynb").read_text() == "my work"


def test_start_says_why_it_cannot_copy(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot copy the course to"):
        main(["start", str(tmp_path / "file"), "--no-launch"])


def test_the_wheel_carries_the_course_and_starts_in_an_ascii_locale(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    assert f"-{fl.__version__}-" in wheel
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "solutions" in name]
        assert "fuzzylab/py.typed" in archive.namelist()
        archive.extractall(tmp_path / "site")
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    script = (
        "import fuzzylab as fl; from fuzzylab.course import command, start;"
        "assert start.COURSE.parent.name == 'site'; [*map(fl.datasets.load, fl.datasets.names())];"
        "command.main(['start', '../mine', '--no-launch'])"
    )
    done = python("-c", script, cwd=tmp_path / "site", env=plain)
    assert done.returncode == 0, done.stderr
    assert sorted(path.name for path in tmp_path.glob("mine/notebooks/*.ipynb")) == CHAPTERS
    assert (tmp_path / "mine/docs/bibliography.md").is_file()  # The chapters link to it.
    assert len(list(tmp_path.glob("mine/exercises/*/*"))) == len(list(ROOT.glob("solutions/*")))


def test_a_changed_number_in_a_stored_output_fails_nbval(tmp_path):
    notebook = nbformat.read(ROOT / "notebooks" / CHAPTERS[0], as_version=4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"][:3]
    data = notebook.cells[2].outputs[0].data
    data["text/html"] = data["text/html"].replace(">0.8<", ">0.7<", 1)
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    done = python("-m", "pytest", "-c", ROOT / "pyproject.toml", tmp_path / "changed.ipynb")
    assert "1 failed, 2 passed" in done.stdout


def test_a_first_closure_loads_nothing_heavy():
    done = python(
        "-c", "import sys, fuzzylab; fuzzylab.Relation([[1]]).closure(); print(*sys.modules)"
    )
    assert "fuzzylab" in done.stdout.split()
    assert not {"matplotlib", "sympy", "sklearn", "ipywidgets"} & set(done.stdout.split())


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.stem
)
def test_the_docs_examples_run_and_their_links_lead_somewhere(path, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    text = path.read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, {})
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (path.parent / link).exists(), link
