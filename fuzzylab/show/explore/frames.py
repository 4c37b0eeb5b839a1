"""A slider over a list of pictures, which every explorer is made of."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from io import BytesIO
from textwrap import fill
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from ..plot.style import SIZE, as_typed

READY = 12  # Up to this many frames are drawn beforehand, so that dragging only swaps pictures.


def png(figure: Figure, dpi: int = 90) -> bytes:
    """The figure as a PNG file."""
    buffer = BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi)
    return buffer.getvalue()


def img(picture: bytes, description: str) -> str:
    """An HTML image with its alternative text."""
    source = f"data:image/png;base64,{b64encode(picture).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


class Pictured(ipywidgets.VBox):
    """A widget that also hands the notebook a picture, to show when no kernel is running."""

    def still(self) -> tuple[bytes, str]:
        """The present picture, and a line that describes it."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.still()[1]

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        picture, caption = self.still()
        stored = {"image/png": b64encode(picture).decode(), "text/plain": caption}
        return {**super()._repr_mimebundle_(**kwargs), **stored}


class Explorer(Pictured):
    """One picture for each stop of `slider`. ``draw(figure, k)`` draws stop k and captions it.

    >>> Explorer("n", ["1", "2"], lambda figure, k: f"Stop {k}", start=1)
    Stop 1
    """

    def __init__(
        self,
        name: str,
        stops: Sequence[str],
        draw: Callable[[Figure, int], str],
        start: int = 0,
        size: tuple[float, float] = (9, 4.2),
    ) -> None:
        self._draw, self._size = draw, size
        self._frame = lru_cache(maxsize=128)(self._render)
        self.slider = ipywidgets.SelectionSlider(
            options=list(stops),
            index=start,
            description=name,
            layout={"width": "32em", "max_width": "95%"},
            style={"description_width": "initial"},
        )
        self.picture = ipywidgets.HTML(img(*self.still()))
        super().__init__([self.slider, self.picture])
        for k in range(len(stops) if len(stops) <= READY else 0):
            self._frame(k)
        self.slider.observe(self._show, "index")

    def _render(self, k: int) -> tuple[bytes, str]:
        figure = Figure(figsize=self._size, layout="constrained")
        caption = self._draw(figure, k)
        # The caption has a strip of its own, so that the panels stay put while it changes.
        (text,), font = as_typed([caption])
        text = fill(text, int(9.5 * self._size[0]), max_lines=2, placeholder=" …")
        figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - 0.55 / self._size[1]))
        figure.text(
            0.5, 1 - 0.28 / self._size[1], text, ha="center", va="center", size=SIZE, **font
        )
        return png(figure), caption

    def still(self) -> tuple[bytes, str]:
        return self._frame(self.slider.index)

    def _show(self, change: Any) -> None:
        self.picture.value = img(*self.still())
