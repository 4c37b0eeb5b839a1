"""A counterexample from the prover, as graphs."""

from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .graphs import graph
from .style import SIZE


def counterexample(result: Any, figure: Figure | None = None) -> list[Axes]:
    """Draw each relation, then both sides of the inclusion with the failing pair dashed.

    >>> from fuzzylab.symbolic import prove, relations
    >>> Q, R = relations("Q R")
    >>> [ax.get_title() for ax in counterexample(prove(Q @ R <= R))]
    ['Q', 'left: Q ∘ R', 'right: R']
    """
    if not getattr(result, "counterexample", None):
        raise ValueError("There is no counterexample to draw: pass a false result of prove.")
    relations, sides = result.counterexample, [term.text for term in result.failed]
    panels: list[Any] = [(name, R, []) for name, R in relations.items() if name not in sides]
    for side, term in zip(("left", "right"), result.failed, strict=True):
        panels.append((f"{side}: {term}", term.evaluate(relations), [result.pair]))
    if figure is None:
        from matplotlib import pyplot

        size = (2.8 * len(panels), 2 if len(panels[0][1]) <= 2 else 3.2)
        figure = pyplot.figure(figsize=size, layout="constrained")
    for ax, (title, R, marked) in zip(figure.subplots(1, len(panels)), panels, strict=True):
        graph(R, ax, marked=marked, arrows=True)
        ax.set_axis_on()
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_color("#cccccc")
        ax.set_title(fill(title, 26), size=SIZE)
    return figure.axes


def show(result: Any) -> None:
    """Display a result of the prover in a notebook, with its counterexample drawn."""
    from IPython.display import display
    from matplotlib import pyplot

    display({"text/plain": repr(result), "text/html": result._repr_html_()}, raw=True)
    if result.counterexample:
        counterexample(result)
        pyplot.show()
