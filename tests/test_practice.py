"""Practice problems and quizzes. Answers are worked out here from the question as it is shown."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from sklearn.metrics import calinski_harabasz_score
from strategies import naive_closure, naive_compose

import fuzzylab as fl
from fuzzylab.course.command import main
from fuzzylab.course.practice.problems import Problem
from fuzzylab.course.practice.quizzes import sheets
from fuzzylab.course.practice.topics import TOPICS


def matrices(problem):
    blocks = repr(problem).split("\n\n")[1:]
    return [
        np.array([line.split()[1:] for line in b.splitlines()[2:]], dtype=float) for b in blocks
    ]


def classes_of(cut):
    return [[f"x{j + 1}" for j in np.flatnonzero(row)] for row in cut][::-1]


def answers(topic, problem):
    """The right answer, and wrong ones by a word from the message that each should get."""
    text, shown = repr(problem).split("\n")[0], matrices(problem)
    r = shown[0] if shown else None
    level = float(text.split("= ")[-1].rstrip(".")) if "λ" in text else None
    if topic == "composition":
        s = shown[1]
        return naive_compose(r, s), {
            "sum–product": r @ s,
            "swapped": 1 - naive_compose(1 - r, 1 - s),
        }
    if topic == "properties":
        holds = [(r.diagonal() == 1).all(), (r == r.T).all(), (naive_compose(r, r) <= r).all()]
        return holds, {"symmetric": [holds[0], not holds[1], holds[2]]}
    if topic == "cut":
        return r >= level, {"> for ≥": r > level}
    if topic == "closure":
        return naive_closure(r), {"one squaring too few": naive_compose(r, r)}
    if topic == "classes":
        t = naive_closure(r)
        wrong = {"> for ≥": classes_of(t > level), "instead of its closure": classes_of(r >= level)}
        return classes_of(t >= level), wrong
    if topic == "scaling":
        low = (lambda a: a.min(0)) if "range" in text else (lambda a: 0)
        right, across = ((a - low(a)) / (a.max(0) - low(a)) for a in (r, r.T))
        return right.round(2), {"rows instead": across.T.round(2)}
    if topic == "similarity":
        gaps, low = np.abs(r[:, None] - r), np.minimum(r[:, None], r).sum(2)
        right = {
            "hamming": 1 - 0.05 * gaps.sum(2),
            "chebyshev": 1 - 0.1 * gaps.max(2),
            "max_min": low / (low + gaps.sum(2)),
            "arithmetic_min": low / (low + gaps.sum(2) / 2),
        }[re.search(r"by (\w+)", text)[1]]
        return np.floor(right * 100 + 1e-9) / 100, {"dissimilarities": 1 - right}
    if topic == "f_statistic":
        groups = [group.split(",") for group in re.findall("{(.*?)}", text)]
        numbers = [j for j, group in enumerate(groups) for _ in group]
        f = calinski_harabasz_score(np.array(sum(groups, []), dtype=float)[:, None], numbers)
        return f"{f:.1f}", {"B / W": f * (len(groups) - 1) / (6 - len(groups))}
    if topic == "spanning_tree":
        best, worst = (np.argwhere(minimum_spanning_tree(w).toarray()) + 1 for w in (1 - r, r))
        return best.tolist(), {"weakest": ", ".join(f"{i}-{j}" for i, j in worst)}
    if topic == "whole_method":
        z = (r - r.min(0)) / np.ptp(r, axis=0)
        alike = (1 - 0.5 * np.abs(z[:, None] - z).sum(2)).round(9)
        return classes_of(naive_closure(alike) >= level), {"closure": classes_of(alike >= level)}
    if topic == "compatibility":
        sets = [set(c) for size in range(1, 6) for c in combinations(range(5), size)]
        fit = [c for c in sets if r[np.ix_([*c], [*c])].min() >= level]
        cliques = [[x + 1 for x in c] for c in fit if not any(c < other for other in fit)]
        return cliques, {"rows": classes_of(r >= level)}
    if topic == "equation":
        b = np.array(re.findall(r"0\.\d", text)[:3], dtype=float)[:, None]
        tried = [(np.minimum(r, x / 10) <= b).all(axis=0) * x / 10 for x in range(11)]
        return np.max(tried, axis=0), {"equals": np.where(r < b, 1, b).min(axis=0)}
    if topic == "noise":
        one, other, delta, _, point = map(int, re.findall(r"\d", text))
        near = 1 / np.abs([one - point, other - point, delta])
        return (near**2 / (near**2).sum()).round(2), {"squares": near / near.sum()}
    if topic == "cmeans_step":
        numbers = np.array(re.findall(r"\d", text), dtype=float)
        x, v = numbers[:3], numbers[3:5]
        u = 1 / (x[:, None] - v) ** 2
        u /= u.sum(axis=1, keepdims=True)
        return (x @ u**2 / (u**2).sum(0)).round(2), {"their squares": x @ u / u.sum(0)}
    *centers, point = np.array(re.findall(r"\((\d), (\d)\)", text), dtype=float)
    near = 1 / np.linalg.norm(centers - point, axis=1)
    return (near**2 / (near**2).sum()).round(2), {"squares": near / near.sum()}


@pytest.mark.parametrize("topic", TOPICS)
def test_right_answers_pass_and_mistakes_are_named(topic):
    seen = set()
    for seed in range(25):
        problem = fl.practice(topic, seed=seed)
        right, mistakes = answers(topic, problem)
        assert problem.check(right) and problem.check(problem.answer), seed
        assert problem.check(problem.solution.result) and problem.solution._repr_html_()
        for words, wrong in mistakes.items():
            assert not problem.check(wrong) and words in repr(problem.check(wrong)), seed
        seen.add(repr(problem))
    assert len(seen) >= 22 and repr(fl.practice(topic, seed=24)) == repr(problem)


def test_a_seed_gives_the_problem_that_is_printed_in_chapter_01():
    problem = fl.practice("composition", seed=1)
    for typed in [
        "0.7 0.4; 0.5 0.4",
        "[[.7, .4], [1/2, 2/5]]",
        "0,7 0,4\n0,5 0,4",
        [0.7, 0.4, 0.5, 0.4],
    ]:
        assert problem.check(typed)
    assert "row 2, column 1" in repr(problem.check([[0.7, 0.4], [0.3, 0.3]]))


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize(
    "answer", [None, ..., "what?", [[1], [1, 2]], "1/0", "1e999", 3.5, {"a": 1, "b": [2]}]
)
def test_nonsense_gets_a_hint_and_no_traceback(topic, answer):
    assert not fl.practice(topic).check(answer)


def test_classes_that_overlap_are_not_told_to_be_a_partition():
    problem = fl.practice("compatibility", seed=0)
    assert problem.answer == "{x1, x3, x4} {x2, x3, x4} {x2, x3, x5}"
    assert repr(problem.check("1 3 4; 2 3 5")) == "Look again at the classes of x2."
    assert "others as well" in repr(problem.check(f"{problem.answer} {{x1, x3}}"))
    assert "x1 to x5 in exactly one class" in repr(fl.practice("classes").check("1 2; 2 3"))


def test_an_unknown_topic_lists_the_known_ones():
    with pytest.raises(ValueError, match="'f_statistic'"):
        fl.practice("closures")


def test_a_quiz_has_a_named_sheet_for_each_student_and_a_key_with_the_working(tmp_path, page):
    (tmp_path / "class.csv").write_text("id,name\n007,Ann <b>Lee\n008,王伟\n", encoding="utf-8")
    topics = ["closure", "similarity", "whole_method", "spanning_tree"]
    command = ["quiz", "--roster", str(tmp_path / "class.csv"), "--out", str(tmp_path), "--topics"]
    for seed in ("0", "1"):
        main([*command, *topics, "--points", "4", "2.5", "3", "1", "--seed", seed])
    assert (tmp_path / "quiz-2-key.html").exists()

    page.goto((tmp_path / "quiz.html").as_uri())
    headings = page.locator(".sheet > thead").all_inner_texts()
    assert [text.split() for text in headings] == [
        ["Quiz", "0,", "sheet", "1", "Ann", "<b>Lee,", "007"],
        ["Quiz", "0,", "sheet", "2", "王伟,", "008"],
    ]
    sheet = page.locator(".sheet").first.inner_text()
    assert "10.5 points in all" in sheet and "Question 4 (1 point)" in sheet
    assert "For rows a and b, r =" in sheet and "Answer" not in sheet

    page.goto((tmp_path / "quiz-key.html").as_uri())
    problems = sum(sheets(2, topics, 0), [])
    assert all(map(Problem.check, problems, page.locator(".answer").all_inner_texts()))
    assert (
        page.locator(".answer").count() == 8 and page.get_by_text("Growing the tree").count() == 2
    )
    with pytest.raises(SystemExit, match="each of the 4 topics"):
        main([*command, *topics, "--points", "4"])


def test_sheets_differ_and_are_equally_hard():
    made = sheets(15, ["similarity", "scaling", "classes"], 3)
    assert len(set(map(repr, made))) == 15
    recipes = {
        (*(p.question.parts[0] for p in sheet[:2]), sheet[2].answer.count("{")) for sheet in made
    }
    assert len(recipes) == 1


def test_a_final_five_goes_up_on_the_key():
    problems = [fl.practice("scaling", seed) for seed in range(40)]
    eighths = [p for p in problems if 0.625 in np.asarray(p.solution.result)]
    assert eighths and all("0.63" in p.answer and p.check(p.answer) for p in eighths)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("reflexive and symmetric, but isn't transitive", "110"),
        ("It’s reflexive and symmetric but intransitive.", "110"),
        ("symmetric, not reflexive or transitive", "010"),
        ("neither reflexive nor symmetric; transitive", "001"),
        ("not reflexive, symmetric, non-transitive", "010"),
        ("transitive: no, reflexive: yes, symmetric: yes", "110"),
        ("Yes no yes", "101"),
        ("all three", "111"),
        ("自反, 对称", "110"),
        ("满足自反性、对称性，但不满足传递性。", "110"),
        ("不自反，对称", "010"),
        ("not only reflexive but also symmetric", "110"),
        ("This relation is reflexive/symmetric", "110"),
        ("['reflexive', 'symmetric']", "110"),
        ({"reflexive": "yes", "symmetric": True, "transitive": "no"}, "110"),
        ({"symmetric": True}, "010"),
        ("满足对称性，不满足自反性、传递性", None),
        ("not reflexive or transitive", None),
        ("not reflexive and transitive", None),
        ("not reflexive, symmetric or transitive", None),
        ("reflexive or symmetric", None),
        ("all but transitive", None),
        ("reflexive, symmetric, never transitive", None),
        ("reflexive and symmetric; transitive it is not", None),
        ("reflexive is not, symmetric is", None),
        ("reflexive, antisymmetric", None),
        ("symmetric but not symmetric", None),
        ("reflexive, symmetric, ~transitive", None),
    ],
)
def test_properties_are_read_as_meant_or_asked_for_again(typed, meant):
    for seed in range(12):
        problem = fl.practice("properties", seed)
        truth = "".join(str(int(holds)) for holds in problem.solution.result)
        assert bool(problem.check(typed)) == (meant == truth)
        assert ("Name just those" in repr(problem.check(typed))) == (meant is None)


@pytest.mark.parametrize(
    "typed",
    [
        "0.7，0.4；0.5，0.4",
        "０．７　０．４；０．５　０．４",
        "【0.7、0.4】【0.5、0.4】。",
        "R ∘ S = [[0.7, 0.4], [0.5, 0.4]]",
        "r11 = 0.7, r12 = 0.4, r21 = 0.5, r22 = 0.4.",
    ],
)
def test_numbers_as_people_type_them(typed):
    assert fl.practice("composition", seed=1).check(typed)


def test_an_answer_may_say_what_it_is():
    problem = fl.practice("f_statistic", np.random.default_rng(0))
    assert problem.check(f"F = {problem.answer}") and problem.check(f"F≈{problem.answer}")
    assert not problem.check(f"F = 1 = {problem.answer}")
    assert "in order" in repr(fl.practice("memberships").check("u2=0.76, u1=0.04, u3=0.19"))
    problem = fl.practice("classes")
    assert problem.check(problem.answer.translate(str.maketrans("{},123", "｛｝，₁₂₃")))
