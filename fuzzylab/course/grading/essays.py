"""Find a student's written answers, wherever in the notebook they have put them."""

import ast
import re
from collections import defaultdict
from difflib import get_close_matches

from ..assignments import BY_HAND, Assignment, question, role
from ..programs import UNPARSABLE, tree_of
from .work import Cell, defines, new_cells, squeezed

PROSE = ast.Module | ast.Expr | ast.Assign | ast.Call | ast.Name | ast.expr_context
A_CHECK = re.compile(r"^(%%check|check\.)", re.M)
SHORT = 150  # Letters in an answer that may only point to the real one: "See above."


def _is_prose(cell: Cell) -> bool:
    """Text; or a code cell of comments, strings and printing; or one that is no Python at all."""
    if not cell.is_code:
        return True
    try:
        tree = tree_of(cell.source)
    except UNPARSABLE:
        return not re.search(r"^(def |import |[%!]|\w+ = )", cell.source, re.M)
    constants = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    only_text = all(isinstance(node, PROSE | ast.Constant) for node in ast.walk(tree))
    has_words = any(len(str(constant)) > 20 for constant in constants)
    return not tree.body or only_text and has_words


def _sections(assignment: Assignment) -> dict[str, str]:
    """From each of our cells, by its id and by its words, to the written question of its part."""
    sections = {}
    asks = ""
    for cell in reversed(assignment.released.cells):
        if role(cell) in BY_HAND:
            asks = question(cell)
        if role(cell) in ("text", "task"):
            sections[squeezed(cell.source)] = asks
        sections[cell.get("id")] = asks
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            asks = ""
    return sections


def _own_words(cell: Cell, handed_out: list[str]) -> str:
    """A cell without the whole cells of ours that it was typed into or merged with."""
    text = cell.source
    for ours in handed_out:
        text = text.replace(ours, "")
    return text if text == cell.source else text.strip()


def _comments(cell: Cell, assignment: Assignment) -> str:
    ours = "\n".join(each.source for each in assignment.released.cells)
    return "\n".join(x for x in re.findall(r"^ *#+ *(.+)", cell.source, re.M) if x not in ours)


def written(cells: list[Cell], assignment: Assignment) -> dict[str, str]:
    """The answer to each question that is marked by hand.

    It is all the prose that was added in that part of the notebook. If that is only a few words,
    the code added there and the prose from other parts follow. Failing all that, comments do.
    """
    sections = _sections(assignment)
    answer_cells = {question(cell) for cell in assignment.cells("written")}
    code_cells = {question(cell) for cell in assignment.cells("given", "check", "answer")} - {""}
    texts = {c.get("id"): c.source for c in assignment.released.cells if c.cell_type == "markdown"}
    handed_out = sorted(filter(None, texts.values()), key=len, reverse=True)
    new = new_cells(cells, assignment)
    prose: dict[str, list[str]] = defaultdict(list)
    code: dict[str, list[str]] = defaultdict(list)
    comments: dict[str, list[str]] = defaultdict(list)
    section = ""
    for cell in cells:
        section = sections.get(cell.id, sections.get(squeezed(cell.source), section))
        if cell.question in answer_cells:
            section = cell.question
        words = _own_words(cell, handed_out)
        if cell not in new or not words or cell.is_code and A_CHECK.search(cell.source):
            continue
        is_reworded = not section and words == cell.source  # Our own text, as in version 1.
        if is_reworded and (cell.id in texts or get_close_matches(words[:2000], handed_out, 1)):
            continue
        is_ours = cell.question in code_cells or defines(cell) & assignment.answer_names
        if cell.question in answer_cells or _is_prose(cell) and (section or not is_ours):
            prose[section].append(words)
        elif is_ours:
            comments[section].append(_comments(cell, assignment))
        else:
            code[section].append(f"```\n{cell.source}\n```")

    answers = {}
    for name in map(question, assignment.cells(*BY_HAND)):
        parts = prose[name]
        if len("".join(parts)) < SHORT:
            parts = parts + code[name] + [f"(Elsewhere:) {words}" for words in prose[""]]
        if not parts and len("".join(comments[name])) >= SHORT / 2:
            parts = [f"(In comments:) {words}" for words in comments[name] if words]
        answers[name] = "\n\n".join(dict.fromkeys(parts))
    return answers
