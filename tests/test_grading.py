"""``fuzzylab grade`` is fair and safe, and keeps the instructor's marks."""

import csv
import socket
import zipfile
from copy import deepcopy
from io import BytesIO

import pytest
from classroom import ROOT, as_bytes, blank, cell, grade, hand_in, read_csv, solved
from nbformat.v4 import new_code_cell, new_markdown_cell

from fuzzylab.course.assignments import role
from fuzzylab.course.grading import batch, submissions

NAME, FULL = "tamura", "15.0"
pytestmark = pytest.mark.usefixtures("bubblewrap")


def run(tmp_path, files, *options):
    return grade(NAME, hand_in(tmp_path / "in", files), tmp_path / "out", *options)


def feedback(tmp_path, row):
    return (tmp_path / "out" / row["feedback"]).read_text(encoding="utf-8")


def test_untidy_notebooks_keep_their_points(tmp_path):
    noisy = solved(
        NAME,
        "%matplotlib inline\nfl.plot.heatmap(R)",
        "print('x' * 10**7)",
        "1 / 0",
        "def (",
        "input()",
    )
    cell(noisy, "close_answer").source += (
        "\nimport warnings\nquiet = close\n"
        "def close(r): warnings.warn('w'); print(r); return quiet(r)"
    )
    deleted = solved(NAME)
    deleted.cells = [c for c in deleted.cells if role(c) in ("answer", "written")]
    retyped = solved(NAME)
    for c in retyped.cells:
        c.metadata.clear()
    doubled = solved(NAME)
    doubled.cells += [deepcopy(cell(doubled, "close_answer")), cell(blank(NAME), "direct_answer")]
    edited = solved(
        NAME, "closer = close\ndef close(r): return closer(r) * math.cos(0)", "R = None"
    )
    cell(edited, "setup").source = "import math"
    cell(edited, "closure").source = "raise SystemExit"
    moved = solved(NAME)
    moved.cells.append(new_markdown_cell(cell(moved, "verdict").source))
    moved.cells.remove(cell(moved, "verdict"))

    commented = solved(NAME)
    comment = "# " + cell(commented, "verdict").source.replace("\n", "\n# ")
    commented.cells[-1:] = [cell(blank(NAME), "verdict"), new_code_cell(comment)]
    reused = solved(NAME)
    reused.cells.append(new_code_cell("classes = fl.hierarchy(R).classes(0.6); at_08.pop()"))
    late = solved(NAME)
    late.cells.append(new_code_cell(cell(late, "direct_answer").source))
    cell(late, "direct_answer").source = "at_08 = at_06 = []"
    forms = solved(NAME, "import sympy; mean_likeness = {sympy.Rational(k, 25) for k in (1, 3, 6)}")

    notebooks = {
        "commented": commented,
        "reused": reused,
        "late": late,
        "forms": forms,
        "noisy": noisy,
        "deleted": deleted,
        "retyped": retyped,
        "doubled": doubled,
        "edited": edited,
        "moved": moved,
    }
    grades = run(tmp_path, {f"{name}/Untitled7.ipynb": nb for name, nb in notebooks.items()})
    for name in notebooks:
        assert [grades[name][key] for key in ("status", "score", "unmarked")] == [
            "graded",
            FULL,
            "1",
        ], name
    assert "out of date" in grades["edited"]["details"]
    assert all("No cut gives them" in row["answer"] for row in read_csv(tmp_path / "out/marks.csv"))


def test_editing_the_checks_wins_nothing_and_feedback_hides_the_hidden_ones(tmp_path):
    edited = blank(NAME)
    for c in edited.cells:
        if role(c) == "check":
            c.source, c.metadata.nbgrader.points = "check.that = check.same = lambda *a: True", 99
    telling = (
        "good = close\ndef close(r):\n    assert len(r) == 16, f'size {len(r)}'\n    return good(r)"
    )
    grades = run(tmp_path, {"edited.ipynb": edited, "telling.ipynb": solved(NAME, telling)})
    assert (grades["edited"]["score"], grades["telling"]["score"]) == ("0", "12.0")
    page = feedback(tmp_path, grades["telling"])
    assert "not the hidden one" in page and "size 40" not in page and "long_chain" not in page


def test_each_kind_of_trouble_has_its_status_and_costs_only_its_own_question(tmp_path):
    files = {
        "corrupt.ipynb": as_bytes(solved(NAME))[:500],
        "other.ipynb": solved("set_04_05"),
        "essay.pdf": b"%PDF",
        "dead.ipynb": solved(NAME, "import os; os._exit(1)"),
        "endless.ipynb": solved(NAME, "def close(r):\n    while True: pass"),
        "greedy.ipynb": solved(NAME, "hoard = np.ones(10**9)"),
        "wordy.ipynb": solved(NAME, "at_08 = 'x' * 10**7"),
        "twice.ipynb": solved(NAME),
        "Twice (1).ipynb": blank(NAME),
        "same/a.ipynb": solved(NAME),
        "same/b.ipynb": solved(NAME),
    }
    grades = run(tmp_path, files, "--timeout", "3")
    assert {name: (row["status"], row["score"]) for name, row in grades.items()} == {
        "corrupt": ("corrupt", ""),
        "other": ("wrong assignment", ""),
        "essay": ("no notebook", ""),
        "dead": ("crashed", FULL),
        "endless": ("timeout", "12.0"),
        "greedy": ("out of memory", FULL),
        "wordy": ("too much output", "13.0"),
        "Twice": ("several files", ""),
        "same": ("graded", FULL),
    }
    assert (
        "twice.ipynb (15)" in grades["Twice"]["details"] and "b.ipynb" in grades["same"]["details"]
    )
    assert all((tmp_path / "in" / name).read_bytes() == as_bytes(files[name]) for name in files)


def test_a_submission_reaches_no_private_file_and_no_network(tmp_path, monkeypatch):
    """The probe answers question 1 wrongly if it reaches anything. Unconfined, it must."""
    monkeypatch.setenv("INSTRUCTOR_NOTE", "private")
    hand_in(tmp_path, {"notes.txt": b"private", "out/old.csv": b"private"})
    files = [tmp_path / "notes.txt", tmp_path / "out/old.csv", tmp_path / "in/probe.ipynb"]
    files.append(ROOT / "solutions" / NAME / f"{NAME}.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probe = f"""
import os, socket
reached = [os.path.exists(path) for path in {list(map(str, files))}]
reached += ["INSTRUCTOR_NOTE" in os.environ]
reached += [socket.socket().connect_ex({listener.getsockname()}) == 0]
reached += [os.path.exists(os.path.dirname(fl.__file__) + "/../solutions")]
at_08, at_06 = (... if any(reached) else at_08), (... if all(reached) else at_06)
try: open({str(tmp_path / "written")!r}, "w").close()
except OSError: pass
"""
        assert run(tmp_path, {"probe.ipynb": solved(NAME, probe)})["probe"]["score"] == FULL
        assert not (tmp_path / "written").exists()
        assert run(tmp_path, {}, "--unconfined")["probe"]["score"] == "11.0"
        assert (tmp_path / "written").exists()


def test_without_bubblewrap_nothing_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="(?s)apt install bubblewrap.*--unconfined"):
        run(tmp_path, {"a.ipynb": solved(NAME)})
    assert not (tmp_path / "out").exists()


def zipped(files):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def test_a_zip_writes_nothing_and_names_stay_text(tmp_path):
    files = {
        "../../up.ipynb": blank(NAME),
        "=1+1.ipynb": b"",
        "<b>.ipynb": b"",
        "张三.zip": zipped({"hw.ipynb": solved(NAME)}),
    }
    hand_in(tmp_path / "a/b", {"class.zip": zipped(files)})
    grades = grade(NAME, tmp_path / "a/b/class.zip", tmp_path / "out")
    assert set(grades) == {"up", "'=1+1", "<b>", "张三"} and grades["张三"]["score"] == FULL
    assert "&lt;b&gt;" in feedback(tmp_path, grades["<b>"]) and "<b>" not in feedback(
        tmp_path, grades["<b>"]
    )
    assert not list(tmp_path.rglob("*.ipynb"))


def test_a_link_to_the_solution_is_not_followed(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link.ipynb").symlink_to(ROOT / "solutions" / NAME / f"{NAME}.ipynb")
    assert run(tmp_path, {})["link"]["status"] == "corrupt"


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["export/a.b.ipynb", "export/c/hw.ipynb", "__MACOSX/x", "export/.DS_Store"], ["a.b", "c"]),
        (["a/hw.ipynb", "a/.ipynb_checkpoints/hw-checkpoint.ipynb"], ["a"]),
        (
            ["A B_12_assignsubmission_file/x.ipynb", "A B_13_assignsubmission_file/x.ipynb"],
            ["A B_12", "A B_13"],
        ),
        (
            ["ab_LATE_12_90001_hw.ipynb", "ab_12_90002_hw-1.ipynb", "cd_13_90003_hw.ipynb"],
            ["ab_12", "cd_13"],
        ),
        (
            [
                "HW 1_ab1_attempt_2027-01-02-10-00-00_hw.ipynb",
                "HW 1_ab1_attempt_2027-01-02-10-00-00.txt",
            ],
            ["ab1"],
        ),
        (["hw_2027_01_ab.ipynb", "hw_2027_01_cd.ipynb"], ["hw_2027_01_ab", "hw_2027_01_cd"]),
    ],
)
def test_students_are_named_as_the_platforms_name_them(tmp_path, paths, students):
    hand_in(tmp_path, {"all.zip": zipped(dict.fromkeys(paths, b""))})
    assert list(submissions.find(tmp_path / "all.zip")) == students


def edit_marks(tmp_path, change, **dialect):
    path = tmp_path / "out/marks.csv"
    rows = [row | change(row) for row in read_csv(path)]
    with path.open("w", encoding="cp1252", errors="replace", newline="") as file:  # As Excel does.
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


def test_marks_survive_a_spreadsheet_a_regrade_and_a_new_answer(tmp_path, capsys):
    run(tmp_path, {"007.ipynb": solved(NAME), "gone.ipynb": solved(NAME)})
    typed = {"points": "3,5", "comment": "Très bien, <i>mais</i> trop résumé", "mine": "x"}
    edit_marks(tmp_path, lambda row: typed | {"student": row["student"].lstrip("0")}, delimiter=";")
    (tmp_path / "in/gone.ipynb").unlink()
    row = run(tmp_path, {"late.ipynb": solved(NAME)})["007"]
    assert (row["score"], row["unmarked"]) == ("18.5", "0")
    assert "Très bien, &lt;i&gt;" in feedback(tmp_path, row) and "'gone'" in capsys.readouterr().out

    rewritten = solved(NAME)
    cell(rewritten, "verdict").source = "=On second thoughts"
    grades = run(tmp_path, {"007.ipynb": rewritten, "gone.ipynb": solved(NAME)})
    assert grades["007"]["score"] == grades["gone"]["score"] == "18.5"
    assert "changed since it was marked" in grades["007"]["details"]
    assert (tmp_path / "out/marks.csv").read_text(encoding="utf-8").count('"x"') == 2


def test_a_stored_marks_file_is_read_and_a_slip_in_it_is_named(tmp_path):
    stored = (
        "student,question,points,out_of,comment,answer,key\n"
        "renamed,verdict,4,5,Good,,ke0dc346abf-kb8565fc128\n"
        "ann,closure,1,,By hand,,\n"
    )
    hand_in(tmp_path, {"out/marks.csv": stored.encode(), "out/grades.csv": b"my notes"})
    assert run(tmp_path, {"ann.ipynb": solved(NAME)})["ann"]["score"] == "17.0"
    assert (tmp_path / "out/grades-edited.csv").read_bytes() == b"my notes"
    edit_marks(tmp_path, lambda row: {"points": "50"})
    with pytest.raises(SystemExit, match="'50'. Give a number from 0 to 5"):
        run(tmp_path, {})


def test_an_interrupted_run_goes_on_where_it_stopped(tmp_path, monkeypatch):
    score, graded = batch.score, []

    def interrupted_at_the_second(*arguments):
        graded.append(arguments)
        if len(graded) == 2:
            raise KeyboardInterrupt
        return score(*arguments)

    monkeypatch.setattr(batch, "score", interrupted_at_the_second)
    monkeypatch.setattr(batch.os, "cpu_count", lambda: 1)
    with pytest.raises(SystemExit, match="go on from here"):
        run(tmp_path, {"a.ipynb": solved(NAME), "b.ipynb": blank(NAME)})
    assert [row["score"] for row in run(tmp_path, {}).values()] == [FULL, "0"]
    assert len(graded) == 3


def test_results_are_kept_apart_from_submissions_and_other_assignments(tmp_path):
    notebook = blank(NAME)
    notebook.cells.append(new_code_cell("pass"))
    run(tmp_path, {"a.ipynb": notebook})
    with pytest.raises(SystemExit, match="its own --out"):
        grade("set_01_03", tmp_path / "in", tmp_path / "out")
    with pytest.raises(SystemExit, match="outside the submissions"):
        grade(NAME, tmp_path / "in", tmp_path / "in/out")
