"""Exponents: sympy expressions in natural numbers, and what follows from conditions on them.

A condition is kept as an expression that is at least 0. So k ≥ 1 is k - 1, and k > n is k - n - 1.
"""

import re
from functools import lru_cache
from numbers import Integral

import sympy

Conditions = tuple[sympy.Expr, ...]
MOST_TRIES, MOST_USED = 60, 6  # In looking for the conditions from which something follows.
_NAME = re.compile("[a-z][0-9]*")
_RAISED = str.maketrans("0123456789+-abcdefghijklmnprstuvw", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵖʳˢᵗᵘᵛʷ")


def natural(name: str) -> sympy.Symbol:
    return sympy.Symbol(name, integer=True, nonnegative=True)


def split_names(names: object) -> list[str]:
    """The names in "k n" or "Q, R". Anything but text has none."""
    return names.replace(",", " ").split() if isinstance(names, str) else []


def naturals(names: str) -> sympy.Symbol | tuple[sympy.Symbol, ...]:
    """Make symbols for 0, 1, 2, …, to use as exponents and as the number of objects.

    Parameters
    ----------
    names : str
        Such as "k n": a small letter each, then perhaps digits.

    Returns
    -------
    sympy.Symbol or tuple of them
        One for each name.

    Examples
    --------
    >>> from fuzzylab.symbolic import relations
    >>> k = naturals("k")
    >>> relations("R") ** (k + 1), k >= 1
    (Rᵏ⁺¹, k >= 1)
    """
    words = split_names(names)
    if not words or not all(map(_NAME.fullmatch, words)):
        raise ValueError(f'Give names as in "k n": a small letter each, not {names!r}.')
    symbols = tuple(map(natural, words))
    return symbols[0] if len(symbols) == 1 else symbols


def as_integer(value: object, name: str) -> sympy.Expr:
    """A whole number, or sums and products of naturals and of powers such as 2**s."""
    if isinstance(value, Integral):
        return sympy.Integer(int(value))
    if not isinstance(value, sympy.Expr) or not _is_plain(sympy.expand(value)):
        raise ValueError(
            f"{name} must be a whole number, or be made from naturals(...) by +, -, * and "
            f"powers such as 2**s, not {value!r}."
        )
    return sympy.expand(value)


def _is_plain(number: sympy.Expr) -> bool:
    if number.is_Symbol:
        return bool(_NAME.fullmatch(number.name)) and number == natural(number.name)
    if number.is_Pow:
        base, exponent = number.args
        is_whole = exponent.is_Symbol or exponent.is_Integer and exponent > 0
        return bool(is_whole and base.is_nonnegative) and all(map(_is_plain, number.args))
    if number.is_Add or number.is_Mul:
        return all(map(_is_plain, number.args))
    return number.is_Integer


def as_conditions(relation: sympy.Basic) -> Conditions:
    """A comparison such as k >= 1, as expressions that are at least 0."""
    if relation is sympy.true:  # sympy has settled it already, as it does k >= 0.
        return ()
    if isinstance(relation, sympy.And):
        return tuple(c for part in relation.args for c in as_conditions(part))
    sign = getattr(relation, "rel_op", None)
    if sign not in (">=", ">", "<=", "<", "=="):
        raise ValueError(f"A condition must compare naturals and be possible, unlike {relation}.")
    gap = as_integer(relation.lhs - relation.rhs, "Each side of a condition")
    return {">=": (gap,), ">": (gap - 1,), "<=": (-gap,), "<": (-gap - 1,), "==": (gap, -gap)}[sign]


@lru_cache(maxsize=20_000)
def follows(number: sympy.Expr, conditions: Conditions) -> bool:
    """Must the number be at least 0? "No" means only that no reason was found.

    It must if, once some of the conditions are subtracted, sympy sees that the rest is.
    """
    number = sympy.expand(number)
    known = [*conditions]
    for power in set().union(*(x.atoms(sympy.Pow) for x in (number, *conditions))):
        if power.base.is_positive:
            known.append(power - 1)
    if any(len(term.free_symbols) > 1 for term in sympy.Add.make_args(number)):
        factors = sorted((k for k in number.free_symbols if k.is_nonnegative), key=str)
        known += [sympy.expand(c * k) for c in conditions for k in factors]
    used = _to_subtract(_parts(number), [*map(_parts, known)])
    return used is not None and bool((number - sum(known[k] for k in used)).is_nonnegative)


def equal(a: sympy.Expr, b: sympy.Expr, conditions: Conditions) -> bool:
    return follows(a - b, conditions) and follows(b - a, conditions)


def impossible(conditions: Conditions) -> bool:
    return follows(sympy.Integer(-1), conditions)


@lru_cache(maxsize=5000)
def _parts(number: sympy.Expr) -> dict[sympy.Expr, int]:
    return {part: int(times) for part, times in number.as_coefficients_dict().items()}


def _to_subtract(number: dict, known: list[dict]) -> tuple[int, ...] | None:
    """Which conditions to take away, so that no part of the rest has a minus sign."""
    tries: list[tuple[tuple[int, ...], dict]] = [((), number)]
    seen = set()
    for used, rest in tries:
        negative = next((part for part, times in rest.items() if times < 0), None)
        if negative is None:
            return used
        if len(tries) >= MOST_TRIES:
            continue
        for k, condition in enumerate(known):
            more = tuple(sorted((*used, k)))
            if condition.get(negative, 0) < 0 and more not in seen and len(more) <= MOST_USED:
                seen.add(more)
                less = {x: rest.get(x, 0) - condition.get(x, 0) for x in rest | condition}
                tries.append((more, less))
    return None


def written(number: sympy.Expr) -> str:
    """With what is added before what is taken away: k - b, and not -b + k."""
    terms = sorted(
        number.as_ordered_terms(), key=lambda x: (x.could_extract_minus_sign(), x.is_number)
    )
    text = " + ".join(map(str, terms)).replace("+ -", "- ")
    return re.sub(r"(?<=\d)\*(?=[a-z])", "", text.replace("**", "^")).replace("*", "·")


def raised(number: sympy.Expr) -> str:
    """An exponent in raised letters, or after ^ if it has one that cannot be raised."""
    text = written(number).replace(" ", "")
    can_be = all(ord(letter) in _RAISED for letter in text) and not re.search(r"[a-z]\d|^c$", text)
    return text.translate(_RAISED) if can_be else f"^({text})"


def as_comparison(condition: sympy.Expr, sign: str = "≥") -> str:
    """A condition as it is read: k - 1 is "k ≥ 1", and n - k - 1 is "n > k"."""
    terms = sympy.Add.make_args(condition)
    more = sympy.Add(*(x for x in terms if not x.could_extract_minus_sign()))
    less = more - condition
    if more == 0 and sign == "≥" and less.is_Symbol:
        return f"{less} = 0"
    if more.is_number:
        return f"{written(less)} {'≤' if sign == '≥' else sign} {more}"
    if sign == "≥" and less.as_coeff_Add()[0] == 1 and not less.is_number:
        return f"{written(more)} > {written(less - 1)}"
    return f"{written(more)} {sign} {written(less)}"
