"""An explorer: stops, a picture and a caption for each, and HTML in which a browser swaps them."""

import os
from base64 import b64encode
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from textwrap import fill
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from ...relations.progress import with_progress
from ...relations.templates import render
from ..plot.style import DPI, SIZE, as_typed, png

MOST_STOPS = 40  # Each takes a tenth of a second or more to draw, and room in the notebook.


class Frame(NamedTuple):
    """What an explorer shows at one stop."""

    stop: str
    png: bytes
    caption: str

    @property
    def source(self) -> str:
        return f"data:image/png;base64,{b64encode(self.png).decode()}"

    def still(self) -> dict[str, str]:
        """As a notebook stores a plain picture."""
        return {"image/png": b64encode(self.png).decode(), "text/plain": self.caption}


def stills_only() -> bool:
    """The course's own notebooks are stored, and tested, with one picture for each explorer."""
    return bool(os.environ.get("FUZZYLAB_STILLS"))


class Explorer:
    """A slider over pictures of your own. Once shown, it needs no Python.

    Parameters
    ----------
    name : str
        What stands beside the slider.
    stops : list of str
        Its positions. Of more than 40, it keeps those near `start`, and others evenly spread.
    draw : callable
        ``draw(figure, k)`` draws stop k on an empty figure, and returns its caption.
    start : int
        The stop shown first.
    size : (float, float)
        The width and height of a picture, in inches.
    pad : list, optional
        Labels for the rows and columns of a square of buttons, one for each stop, which then
        takes the slider's place.

    Examples
    --------
    >>> explorer = Explorer("n", ["1", "2"], lambda figure, k: f"Stop {k}", start=1)
    >>> explorer
    Stop 1
    >>> [frame.caption for frame in explorer.frames]
    ['Stop 0', 'Stop 1']
    """

    def __init__(
        self,
        name: str,
        stops: Sequence[str],
        draw: Callable[[Figure, int], str],
        start: int = 0,
        size: tuple[float, float] = (9, 4.2),
        *,
        pad: Sequence[Hashable] = (),
    ) -> None:
        if start not in range(len(stops)):
            raise ValueError(f"start must be the position of one of the {len(stops)} stops.")
        self.name = name
        self.stops = [str(stop) for stop in stops]
        self.draw = draw
        self.start = start
        self.size = size
        self.pad = list(pad)
        self.kept = list(range(len(stops))) if pad else _thinned(len(stops), start)
        self.first = self._captioned()  # Now, so that a fault shows in the cell that made it.

    def _captioned(self) -> Frame:
        """The first picture with its caption in it, for wherever there is no HTML."""
        wide, high = self.size
        figure = Figure(figsize=self.size, layout="constrained")
        caption = self.draw(figure, self.start)
        (text,), font = as_typed([caption])
        text = fill(text, int(9.5 * wide), max_lines=2, placeholder=" …")
        figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - 0.55 / high))
        figure.text(0.5, 1 - 0.28 / high, text, ha="center", va="center", size=SIZE, **font)
        return Frame(self.stops[self.start], png(figure), caption)

    def drawn(self, size: tuple[float, float], finish: Callable[[Figure], bytes]) -> list[Frame]:
        """Every frame at some size, with `finish` to make a picture of a figure."""
        frames = []
        for k in with_progress(self.kept, "Drawing: frame"):
            figure = Figure(figsize=size, layout="constrained")
            caption = self.draw(figure, k)
            frames.append(Frame(self.stops[k], finish(figure), caption))
        return frames

    @cached_property
    def frames(self) -> list[Frame]:
        """The `stop`, `png` and `caption` of each position of the slider."""
        wide, high = self.size
        return self.drawn((wide, high - 0.4), png)

    def html(self, frames: list[Frame], width: float) -> str:
        """The controls and the frames, which are shown so many pixels wide."""
        return render(
            "show/explore/explorer.html",
            name=self.name,
            frames=frames,
            start=self.kept.index(self.start),
            pad=self.pad,
            width=round(width),
            left_out=len(self.stops) - len(self.kept),
        )

    def __repr__(self) -> str:
        return self.first.caption

    def _repr_html_(self) -> str | None:
        return None if stills_only() else self.html(self.frames, DPI * self.size[0])

    def _repr_png_(self) -> bytes:
        return self.first.png


def _thinned(count: int, start: int) -> list[int]:
    """At most `MOST_STOPS` of the positions: half spread evenly, and then the nearest to start."""
    spread = np.linspace(0, count - 1, MOST_STOPS // 2).round().astype(int).tolist()
    nearest = sorted(range(count), key=lambda k: abs(k - start))
    return sorted(list(dict.fromkeys([*spread, *nearest]))[:MOST_STOPS])
