"""``fuzzylab quiz``: different sheets to print, and their key."""

from itertools import count as counting
from pathlib import Path

from ...relations.display import safe
from ...show.saving import page, save_new
from .problems import Problem, practice

MOST_SHEETS = 5000
STYLE = (
    "body{font:12pt/1.4 sans-serif;max-width:42em;margin:auto}.sheet{break-after:page}"
    ".sheet li{margin-bottom:5em}li,.key{break-inside:avoid}td,th{padding:.1em .6em}"
    "td{background:none!important}h2{font-size:1.1em}p{margin:.3em 0}"
)


def sheets(count: int, topics: list[str], seed: int) -> list[list[Problem]]:
    """`count` different sheets, each with one problem on every topic."""
    if count > MOST_SHEETS:
        raise ValueError(f"{count:,} sheets are more than the limit of {MOST_SHEETS:,}.")
    found: dict[str, list[Problem]] = {}
    seeds = counting((seed + 1) * 10**6)  # Far from the seeds that students practise on.
    for _ in range(3 * count + 100):
        sheet = [practice(topic, next(seeds)) for topic in topics]
        found.setdefault(repr(sheet), sheet)
        if len(found) == count:
            return list(found.values())
    raise ValueError(f"These topics gave only {len(found)} different sheets. Add another topic.")


def write_quiz(out: Path, count: int, topics: list[str], seed: int) -> tuple[Path, Path]:
    """Write the sheets and the key, replacing no file. Returns the two files."""
    questions, key = [], []
    for number, sheet in enumerate(sheets(count, topics, seed), start=1):
        title = f"Quiz {seed}, sheet {number}"
        asked = "".join(f"<li>{problem._repr_html_()}</li>" for problem in sheet)
        answered = "".join(f"<li>{safe(problem.answer)}</li>" for problem in sheet)
        questions.append(f'<div class="sheet"><h2>{title}</h2><p>Name:</p><ol>{asked}</ol></div>')
        key.append(f'<div class="key"><h2>{title}</h2><ol>{answered}</ol></div>')
    out.mkdir(parents=True, exist_ok=True)
    written = save_new(out / "quiz.html", page("Quiz", STYLE, "".join(questions)))
    answers = page("Key", STYLE, "".join(key))
    return written, save_new(written.with_stem(f"{written.stem}-key"), answers)
