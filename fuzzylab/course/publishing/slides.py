"""One deck for a chapter. Statements, tables, examples and figures are slides; prose is notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

LINES = 15  # Of code or output, on one slide.
CARD = '<div style="display:inline-block'


def _math(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_math)


@dataclass
class Slide:
    heading: str
    body: str
    notes: list[str] = field(default_factory=list)


def _html(markdown: str) -> str:
    """Markdown as HTML. A link to another notebook would lead nowhere, so it becomes its text."""
    return MARKDOWN.render(re.sub(r"\[([^\]]+)\]\((?!http)[^)]*\)", r"\1", markdown))


def _blocks(markdown: str) -> Iterator[tuple[str, str]]:
    """The kind and the source of each top-level block."""
    lines = markdown.splitlines()
    for token in MARKDOWN.parse(markdown):
        if token.level == 0 and token.map:
            yield token.type.removesuffix("_open"), "\n".join(lines[token.map[0] : token.map[1]])


def _pieces(html: str) -> Iterator[str]:
    """A long working, two tables at a time."""
    for line in html.split("<p></p>"):
        opening, *tables = re.split(f"(?={CARD})", line)
        for k in range(0, len(tables) or 1, 2):
            yield opening * (k == 0) + "".join(tables[k : k + 2])


def _outputs(cell: Any) -> Iterator[tuple[str, int]]:
    """Each output as HTML, in pieces that fit a slide, with its rough height in lines."""
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            source = f"data:image/png;base64,{data['image/png'].strip()}"
            yield f'<img src="{source}" alt="{escape(cell.metadata.get("alt", ""))}">', LINES - 2
        elif 0 < len(data.get("text/latex", "")) < 400 or "matrix" in data.get("text/latex", ""):
            yield _html("$" + data["text/latex"].strip() + "$"), 3
        elif "text/html" in data:
            for piece in _pieces(re.sub("<style.*?</style>", "", data["text/html"], flags=re.S)):
                yield piece, min(LINES, piece.count("<tr") + piece.count("<br") + 2)
        else:
            lines = data["text/plain"].rstrip().splitlines()
            for k in range(0, len(lines), LINES):
                text = "\n".join(lines[k : k + LINES])
                yield f"<pre>{escape(text)}</pre>", len(lines[k : k + LINES]) + len(text) // 150


def _example(cell: Any) -> list[str]:
    """A code cell and its outputs, on as few slides as hold them."""
    hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
    if not cell.outputs and (hidden or re.match("import|from|assert", cell.source)):
        return []
    code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True))
    pieces = [] if hidden else [(code, cell.source.count("\n") + 1)]
    bodies: list[str] = []
    room = 0
    for html, height in [*pieces, *_outputs(cell)]:
        if height > room:
            bodies.append("")
            room = LINES
        bodies[-1] += html
        room -= height
    return bodies


def slides(notebook: Any) -> list[Slide]:
    """The slides of a chapter. Prose becomes the notes of the slide that it follows."""
    made: list[Slide] = []
    lead_in: list[str] = []  # Prose that introduces the next slide.
    heading, proving = "", False

    def add(body: str) -> None:
        made.append(Slide(heading, body, lead_in.copy()))
        lead_in.clear()

    for cell in notebook.cells:
        if cell.cell_type == "code":
            for body in _example(cell):
                add(body)
            continue
        if "<details>" in cell.source:
            question, answer = re.split("<details>.*</summary>", cell.source)
            add(_html(question))
            made[-1].notes.append(_html(answer.replace("</details>", "")))
            continue
        blocks = [] if cell.source.startswith("---") else list(_blocks(cell.source))
        for k, (kind, source) in enumerate(blocks):
            proving = proving or source.startswith("*Proof.*")
            opening = not made or cell is notebook.cells[0] and "**" in source
            if proving:
                made[-1].notes.append(_html(source))
                proving = "∎" not in source
            elif kind == "heading":
                heading = MARKDOWN.renderInline(source.lstrip("# "))
            elif kind == "math_block" and k and blocks[k - 1][0] == "paragraph":
                sentences = re.split(r"(?<=[a-z$)][.?]) (?=[A-Z])", blocks[k - 1][1].strip())
                add(
                    _html(f"{sentences[-1]}\n\n{source}")
                )  # A formula, with the words that lead to it.
            elif kind != "paragraph" or opening or heading == "Summary":
                add(_html(source))
            elif made[-1].heading == heading and (k < len(blocks) - 1 or not k):
                made[-1].notes.append(_html(source))
            else:
                lead_in.append(_html(source))
    made[-1].notes += lead_in
    return made


def deck(notebook: Any, mathjax: str) -> str:
    """A whole HTML page. `mathjax` is the address of MathJax, relative to it."""
    made = slides(notebook)
    sections = "\n".join(
        f'<section><h2>{slide.heading}</h2><div class="frame"><div class="body">{slide.body}</div>'
        f"</div><aside>{''.join(slide.notes)}</aside></section>"
        for slide in made
    )
    page = Path(__file__).with_name("deck.html").read_text(encoding="utf-8")
    return (
        page.replace("TITLE", made[0].heading)
        .replace("MATHJAX", mathjax)
        .replace("SLIDES", sections)
    )
