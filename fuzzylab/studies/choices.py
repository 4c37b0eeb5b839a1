"""Every choice that a study makes about its table, checked."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from ..data.formulas import FORMULAS
from ..data.scaling import SCALINGS
from ..partitions.noise import as_noise
from ..partitions.points import as_exponent
from ..relations.arguments import as_level, as_number, as_whole, one_of
from ..relations.linkages import LINKAGES

METHODS = (*LINKAGES, "cmeans")
RELATIVES = ("gustafson_kessel", "possibilistic", "relational")  # Of c-means, in chapter D.
GAPS = ("drop", "median")


@dataclass
class Choices:
    """The arguments of `fl.study`, which explains them."""

    skip: list[Hashable] = field(default_factory=list)
    categories: list[Hashable] = field(default_factory=list)
    weights: dict[Hashable, float] = field(default_factory=dict)
    smaller: list[Hashable] = field(default_factory=list)
    gaps: str | None = None
    scaling: str | None = "range"
    formula: str = "hamming"
    method: str = "closure"
    count: int | None = None
    level: float | None = None
    seed: int = 0
    m: float = 2
    noise: float | None = None

    def __post_init__(self) -> None:
        self.skip = _names(self.skip)
        self.categories = _names(self.categories)
        self.smaller = _names(self.smaller)
        self.weights = _weights(self.weights)
        self.seed = as_whole(self.seed, "seed", 0)
        if self.gaps is not None:
            one_of(self.gaps, GAPS, "gaps")
        if self.scaling is not None:
            one_of(self.scaling, SCALINGS, "scaling, unless it is None,")
        one_of(self.formula, FORMULAS, "formula")
        one_of(self.method, METHODS + RELATIVES, "method")
        if self.count is not None:
            self.count = as_whole(self.count, "count", 1)
        if self.level is not None:
            self.level = as_level(self.level)
        self.m = as_exponent(self.m)
        if self.noise is not None:
            self.noise = as_noise(self.noise)
        self._refuse_what_would_be_ignored()

    @property
    def has_tree(self) -> bool:
        """Is the method a linkage, and not a fuzzy partition?"""
        return self.method in LINKAGES

    @property
    def uses_formula(self) -> bool:
        """Does the method work on a similarity, and not on coordinates?"""
        return self.has_tree or self.method == "relational"

    def _refuse_what_would_be_ignored(self) -> None:
        if self.count is not None and self.level is not None:
            raise ValueError("Give a count or a level, but not both.")
        if not self.has_tree and self.level is not None:
            raise ValueError("c-means has no tree to cut at a level. Give a count.")
        if self.has_tree and self.m != 2:
            raise ValueError("m is the exponent of c-means and its relatives. A linkage has none.")
        if self.noise is not None and self.method != "cmeans":
            raise ValueError(f'A noise distance needs method="cmeans", not {self.method!r}.')
        if not self.uses_formula and self.formula not in ("hamming", "euclidean"):
            raise ValueError(
                f"c-means measures straight-line distances, and cannot use {self.formula!r}. "
                'method="relational" can.'
            )
        if self.formula == "exponential" and set(self.weights.values()) - {0, 1}:
            raise ValueError(
                "'exponential' divides each feature by its own deviation, which would undo the "
                "weights. Use another formula."
            )

    def columns(self) -> dict[str, list[Hashable]]:
        """The columns that each argument names."""
        named = {"skip": self.skip, "categories": self.categories, "smaller": self.smaller}
        return {**named, "weights": list(self.weights)}

    def as_arguments(self) -> list[str]:
        """Python for the recipe, and for each other choice that is not the default."""
        defaults = asdict(Choices())
        recipe = ["scaling", "method"] + ["formula"] * self.uses_formula
        return [
            f"{name}={value!r}"
            for name, value in asdict(self).items()
            if name in recipe or value != defaults[name]
        ]


def _plain(name: Any) -> Hashable:
    return name.item() if isinstance(name, np.generic) else name


def _names(names: Any) -> list[Hashable]:
    if names is None:
        return []
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = [names]
    return list(dict.fromkeys(map(_plain, names)))


def _weights(weights: Mapping[Hashable, float] | None) -> dict[Hashable, float]:
    if weights is None:
        return {}
    if not hasattr(weights, "items"):
        raise ValueError('Give the weights by column, as in weights={"air": 2}.')
    for name, weight in weights.items():
        if not 0 <= as_number(weight) < np.inf:
            raise ValueError(f"The weight of {name!r} must be 0 or more, not {weight!r}.")
    return {_plain(name): as_number(weight) for name, weight in weights.items()}
