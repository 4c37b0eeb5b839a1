"""Make long labels fit a figure, and keep them apart from each other."""

from collections.abc import Hashable, Sequence
from itertools import takewhile

from matplotlib.axes import Axes

from ...relations.display import width
from .style import LABELLED, SHORT, SIZE, type_size, width_in_points

LONGEST = 80  # A figure of our own grows to hold this many letters.
LETTER = 0.56  # The width of an average letter, as a share of the type size.


def fitted(labels: Sequence[Hashable], ax: Axes | None, share: float = 0.5) -> list[str]:
    """The labels as text, in a new figure or within this share of the width of given Axes."""
    texts = [str(label) for label in labels]
    if len(texts) > LABELLED:
        return []
    if ax is None:
        return shortened(texts, LONGEST)
    letters = share * width_in_points(ax) / (LETTER * (SIZE - 3))
    return shortened(texts, max(int(letters), SHORT))


def extra_inches(texts: Sequence[str]) -> float:
    """How much more room these labels take than short ones."""
    longest = max(map(width, texts), default=0)
    return max(longest - SHORT, 0) * LETTER * type_size(texts) / 72


def make_room(ax: Axes, is_new: bool, rows: Sequence[str], columns: Sequence[str] = ()) -> float:
    """Grow a new figure to hold long labels. Returns about how many points are left to draw in."""
    room = width_in_points(ax)
    if not is_new:
        return room - 72 * extra_inches(rows)
    figure = ax.figure.figure
    figure.set_size_inches(figure.get_size_inches() + [extra_inches(rows), extra_inches(columns)])
    return room


def shortened(texts: list[str], most: int) -> list[str]:
    """Texts at most `most` letters wide. What they all share goes first, and then their middles.

    >>> shortened(["Station on the north bank, spring", "Station on the weir, spring"], 16)
    ['…the north bank…', '…the weir…']
    """
    if max(map(width, texts)) <= most:
        return texts
    distinct = _without_shared_ends(texts)
    short = [_without_middle(text, most) for text in distinct]
    if len(set(short)) == len(set(texts)):
        return short
    return numbered([_without_middle(text, most - 4) for text in distinct])


def numbered(texts: list[str]) -> list[str]:
    """Each text after its position in the list."""
    return [f"{k}: {text}" for k, text in enumerate(texts, start=1)]


def _without_shared_ends(texts: list[str]) -> list[str]:
    if len(texts) == 1:
        return texts
    shared = _whole_words(_shared_start(texts))
    start = len(_whole_words(shared[:-1]))  # Keep one word, as in "…number 12".
    backwards = [text[start:][::-1] for text in texts]
    end = len(_whole_words(_shared_start(backwards)))
    before = "…" if start else ""
    after = "…" if end else ""
    return [before + text[start : len(text) - end] + after for text in texts]


def _shared_start(texts: list[str]) -> str:
    places = zip(*texts, strict=False)
    alike = takewhile(lambda letters: len(set(letters)) == 1, places)
    return "".join(letters[0] for letters in alike)


def _whole_words(shared: str) -> str:
    """Without the last few letters or digits, which may be part of a word that differs."""
    while shared and shared[-1].isalnum() and width(shared[-1]) == 1:
        shared = shared[:-1]
    return shared


def _without_middle(text: str, most: int) -> str:
    kept = min(len(text), most)
    short = text
    while width(short) > most:
        kept -= 1
        end = kept // 3
        short = text[: kept - end] + "…" + text[len(text) - end :]
    return short
