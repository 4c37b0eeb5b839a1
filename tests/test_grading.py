"""``fuzzylab grade`` is fair to honest work, and safe from any other."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy

import psutil
import pytest
from classroom import ROOT, Course, add_after, as_bytes, blank, cell, hand_in, solved
from nbformat.v4 import new_code_cell, new_markdown_cell

from fuzzylab.course.assignments import role
from fuzzylab.course.grading import results, sandbox

NAME, FULL = "tamura", "15.0"
pytestmark = pytest.mark.usefixtures("bubblewrap")


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path, NAME)


def test_untidy_notebooks_keep_their_points(course):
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
    cell(edited, "portraits").source = "R = np.eye(16)"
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
    grades = course.grade({f"{name}/Untitled7.ipynb": nb for name, nb in notebooks.items()})
    for name in notebooks:
        assert [grades[name][key] for key in ("status", "score", "unmarked")] == [
            "graded",
            FULL,
            "1",
        ], name
    assert "out of date, and graded as set: portraits" in grades["edited"]["details"]
    assert [row["student"] for row in course.rows() if "No cut gives" in row["answer"]] == [*grades]


def test_nothing_further_down_takes_points_away(course):
    copy = deepcopy(cell(solved(NAME), "close_answer"))
    copy.source = copy.source.replace("np.minimum", "np.multiply")
    helped = """
def compose(a, b):
    return np.array([[max(map(min, row, column)) for column in b.T] for row in a])
def close(r):
    return r if (compose(r, r) == r).all() else close(compose(r, r))
"""
    files = {
        "copy.ipynb": add_after(solved(NAME), "evidence", copy),
        "helper.ipynb": add_after(
            solved(NAME, helped), "evidence", "def compose(a, b): return a @ b"
        ),
        "builtin.ipynb": add_after(solved(NAME, helped), "evidence", "max = 0.24"),
        "generator.ipynb": solved(NAME, "own = classes\ndef classes(*x): yield from own(*x)"),
        "out.ipynb": add_after(
            solved(NAME), "stray_answer", "stray", "del stray", "stray = Out[13]"
        ),
        "sympy.ipynb": solved(NAME, "import sympy; stray = sympy.Integer(3)"),
    }
    course.grade(files)
    assert set(course.column("score").values()) == {FULL}


@pytest.mark.parametrize(
    "line",
    [
        "name = input()",
        "import a_package_of_mine as mine\nmine.set_theme()",
        "%matplotlib widget",
        "%load_ext an_extension_of_mine",
        "!pip install seaborn",
        "notes = open('notes.txt').read()",
    ],
)
def test_what_only_the_students_machine_has_does_not_hide_the_rest_of_a_cell(course, line):
    notebook = solved(NAME)
    cell(notebook, "close_answer").source = f"{line}\n{cell(notebook, 'close_answer').source}"
    assert course.grade({"a.ipynb": notebook})["a"]["score"] == FULL


def test_an_error_that_costs_points_is_shown_to_both(course):
    above, broken, as_text = solved(NAME), solved(NAME), solved(NAME)
    cell(above, "close_answer").source = "size = lenn(R)\n" + cell(above, "close_answer").source
    cell(broken, "close_answer").source = "def close(r)\n    return r"
    answer = cell(as_text, "close_answer")
    as_text.cells[as_text.cells.index(answer)] = new_markdown_cell(
        answer.source, metadata=answer.metadata
    )
    lacking = "import a_package_of_mine as mine\ndef close(r): return mine.close(r)"
    expected = {
        "above": (above, "NameError at `size = lenn(R)`"),
        "broken": (broken, "SyntaxError at `def close(r)`"),
        "inside": (solved(NAME, "def close(r): return r[99]"), "IndexError at `def close(r): "),
        "lacking": (solved(NAME, lacking), "ModuleNotFoundError at `import a_package_of_mine"),
        "captured": (solved(NAME, "close = None", "%%capture\nnp.aray(R)"), "`np.aray(R)`"),
        "as_text": (as_text, "`close` is in a Markdown or raw cell"),
    }
    grades = course.grade({f"{name}.ipynb": notebook for name, (notebook, _) in expected.items()})
    for name, (_, error) in expected.items():
        assert grades[name]["score"] == "12.0", name
        assert error in grades[name]["details"] and error in course.page(name), name


def test_an_essay_is_found_wherever_it_was_put(course):
    essay = "No cut gives the three families, so I looked at the means."
    copy = deepcopy(cell(solved(NAME), "close_answer"))
    places = {
        "typed_as_code": [new_code_cell(essay)],
        "in_quotes": [new_code_cell(f'"""{essay}"""')],
        "printed": [new_code_cell(f"print({essay!r})")],
        "after_a_copy": [copy, new_markdown_cell(essay)],
    }
    files = {f"{k}.ipynb": add_after(blank(NAME), "verdict", *x) for k, x in places.items()}
    files["early.ipynb"] = add_after(blank(NAME), "portraits", new_markdown_cell(essay))
    files["see_above.ipynb"] = deepcopy(files["early.ipynb"])
    cell(files["see_above.ipynb"], "verdict").source = "See above."
    files["in_the_question.ipynb"] = blank(NAME)
    files["in_the_question.ipynb"].cells[-2].source += f"\n\n{essay}"
    course.grade(files)
    assert set(course.column("unmarked").values()) == {"1"}
    answers = [row["answer"] for row in course.rows()]
    assert [essay in answer and len(answer) < 100 for answer in answers] == [True] * 7


def test_a_proof_in_the_comments_of_its_part_is_put_up_for_marking(tmp_path):
    proof = "The smaller of two symmetric entries is symmetric, and so on for the other two laws."
    notebook = blank("set_01_03")
    cell(notebook, "conjecture_answer").source += f"\n# {proof}"
    course = Course(tmp_path, "set_01_03")
    course.grade({"a.ipynb": notebook})
    assert [row["answer"] for row in course.rows()] == [f"(In comments:) {proof}"]


def test_a_slow_cell_keeps_what_it_defines(course):
    notebook = solved(NAME)
    cell(notebook, "close_answer").source += "\nwhile True: pass"
    row = course.grade({"a.ipynb": notebook}, "--timeout", "2")["a"]
    assert (row["status"], row["score"]) == ("timeout", FULL)


def test_a_cell_too_deep_to_parse_does_not_stop_the_run(course):
    row = course.grade({"a.ipynb": solved(NAME, f"x = {'-' * 10_000}1")})["a"]
    assert (row["status"], row["score"]) == ("out of memory", FULL)


def test_levels_that_differ_by_rounding_error_are_one_level(tmp_path):
    noisy = (
        "closed[0, 0] = 0.9999999999999999\n"
        "partitions = {v: {tuple(X.index[r >= v]) for r in closed} for v in np.unique(closed)}"
    )
    course = Course(tmp_path, "four_objects")
    assert course.grade({"a.ipynb": solved("four_objects", noisy)})["a"]["score"] == "10.0"


@pytest.mark.parametrize(
    ("way", "body"),
    [
        ("setprofile", "import sys; sys.setprofile(None); return fl.Relation(r).closure()"),
        (
            "concurrent",
            "from concurrent.futures import ThreadPoolExecutor as Pool\n"
            "    return Pool().submit(lambda: np.array(fl.Relation(r).closure())).result()",
        ),
    ],
)
def test_a_plain_way_round_without_fuzzylab_is_flagged(course, way, body):
    course.grade({"a.ipynb": solved(NAME, f"def close(r):\n    {body}"), "b.ipynb": solved(NAME)})
    assert way in course.grades["a"]["details"] and way not in course.page("a")
    assert not course.grades["b"]["details"]


def test_editing_the_checks_wins_nothing_and_feedback_hides_the_hidden_ones(course):
    edited = blank(NAME)
    for c in edited.cells:
        if role(c) == "check":
            c.source, c.metadata.nbgrader.points = "check.that = check.same = lambda *a: True", 99
    telling = (
        "good = close\ndef close(r):\n    assert len(r) == 16, f'size {len(r)}'\n    return good(r)"
    )
    grades = course.grade({"edited.ipynb": edited, "telling.ipynb": solved(NAME, telling)})
    assert (grades["edited"]["score"], grades["telling"]["score"]) == ("0", "12.0")
    page = course.page("telling")
    assert "not the hidden one" in page and "size 40" not in page and "long_chain" not in page


def test_each_kind_of_trouble_has_its_status_and_costs_only_its_own_question(course, tmp_path):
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
    grades = course.grade(files, "--timeout", "3")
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


def test_a_submission_reaches_no_private_file_and_no_network(course, tmp_path, monkeypatch):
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
        assert course.grade({"probe.ipynb": solved(NAME, probe)})["probe"]["score"] == FULL
        assert not (tmp_path / "written").exists()
        assert course.grade({}, "--unconfined")["probe"]["score"] == "11.0"
        assert (tmp_path / "written").exists()


def test_without_bubblewrap_nothing_runs(course, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="(?s)apt install bubblewrap.*AppArmor.*--unconfined"):
        course.grade({"a.ipynb": solved(NAME)})
    assert not (tmp_path / "out").exists()


def test_a_link_to_the_solution_is_not_followed(course, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link.ipynb").symlink_to(ROOT / "solutions" / NAME / f"{NAME}.ipynb")
    assert course.grade({})["link"]["status"] == "corrupt"


def test_results_are_kept_apart_from_submissions_and_other_assignments(course, tmp_path):
    course.grade({"a.ipynb": blank(NAME)})
    with pytest.raises(SystemExit, match="its own --out"):
        Course(tmp_path, "set_01_03").grade({})
    course.out = tmp_path / "in/out"
    with pytest.raises(SystemExit, match="outside the submissions"):
        course.grade({})


# The grading machine's own troubles


def test_an_interrupted_run_goes_on_where_it_stopped(course, monkeypatch):
    score, graded = results.score, []

    def interrupted_at_the_second(*arguments):
        graded.append(arguments)
        if len(graded) == 2:
            raise KeyboardInterrupt
        return score(*arguments)

    monkeypatch.setattr(results, "score", interrupted_at_the_second)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    with pytest.raises(SystemExit, match="go on from here"):
        course.grade({"a.ipynb": solved(NAME), "b.ipynb": blank(NAME)})
    assert [row["score"] for row in course.grade({}).values()] == [FULL, "0"]
    assert len(graded) == 3


def slow_notebook():
    """Its answer to question 2 waits in a program that can be found from outside."""
    notebook = solved(NAME)
    wait = "import subprocess; subprocess.run(['sleep', '1'])\n"
    cell(notebook, "close_answer").source = wait + cell(notebook, "close_answer").source
    return notebook


def worker_at_the_slow_cell(grader):
    for _ in range(6000):
        for process in grader.children(recursive=True):
            with suppress(psutil.Error):
                if process.name() == "sleep":
                    return process.parent()
        time.sleep(0.01)
    raise AssertionError("The slow cell was never reached.")


def grade_while(course, trouble, *options):
    with ThreadPoolExecutor() as pool:
        meddling = pool.submit(lambda: trouble(worker_at_the_slow_cell(psutil.Process())))
        row = course.grade({"a.ipynb": slow_notebook()}, *options)["a"]
        meddling.result()
    return row["status"], row["score"]


def stall(worker):
    worker.suspend()
    time.sleep(4)
    with suppress(psutil.Error):
        worker.resume()


@pytest.mark.parametrize(
    "trouble", [stall, psutil.Process.kill, lambda worker: worker.send_signal(signal.SIGINT)]
)
def test_what_befalls_a_worker_costs_no_points(course, trouble):
    assert grade_while(course, trouble, "--timeout", "3") == ("graded", FULL)


def test_a_stall_with_no_end_gives_no_score_and_is_not_remembered(course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sandbox, "STALL_SECONDS", 3)
        assert grade_while(course, stall) == ("stalled", "")
    assert course.grade({})["a"]["score"] == FULL


def test_a_second_grader_is_turned_away_and_ctrl_c_loses_nothing(course, tmp_path):
    source = hand_in(tmp_path / "in", {"a.ipynb": slow_notebook()})
    command = [sys.executable, "-m", "fuzzylab", "grade", NAME, source, "--out", course.out]
    first = psutil.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    worker = worker_at_the_slow_cell(first)
    worker.suspend()
    try:
        with pytest.raises(SystemExit, match="Another run is writing"):
            course.grade({})
    finally:
        for process in (worker, first):
            process.send_signal(signal.SIGINT)
    assert first.communicate()[1].strip() == b"Stopped. Run the same command to go on from here."
    assert course.grade({})["a"]["score"] == FULL
