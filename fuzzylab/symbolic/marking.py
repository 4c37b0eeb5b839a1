"""Check a proof that a student wrote: a chain with a reason for each link, or an induction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from .arithmetic import follows, written
from .checker import check
from .claims import Claim
from .clauses import Budget
from .narration import listed, reason_for
from .proofs import Inclusion, Proof, Statement, every_step, texts
from .prover import STEPS
from .refuter import Refuter
from .results import Answer, refuted
from .search import Search
from .statements import Given, Question
from .terms import Term
from .theorems import lemma, only_powers

ALGEBRA, INDUCTION = "algebra", "induction"
THEOREMS = ["T1", "T2", "T6", "T7"]
ABOUT = {"T1": "by reflexivity", "T2": "by transitivity"}
MOST_LINKS = 30
Chain = Sequence[tuple[Term, Claim | str]]


@dataclass(eq=False, repr=False)
class MarkedProof(Answer):
    """True or false in an ``if``. `fault` says which link fails and why, or is empty."""

    statement: str
    argument: list[str]
    fault: str = ""

    def __bool__(self) -> bool:
        return not self.fault


def check_proof(
    claim: Claim, chain: Chain, given: Given = (), n: int | sympy.Expr | None = None
) -> MarkedProof:
    """Check your own proof of an inclusion, link by link.

    Parameters
    ----------
    claim : Claim
        One inclusion. The chain starts from its left side, and must end at its right.
    chain : list of pairs
        Each is a term that contains the one before, and the reason. A reason is one of the
        hypotheses, "algebra" for what holds of all relations, or "T1", "T2", "T6" or "T7".
    given, n
        As for `prove`.

    Returns
    -------
    MarkedProof
        True or false in an ``if``. Its `fault` names the first link that fails, and says why.

    Examples
    --------
    >>> from fuzzylab.symbolic import relations, transitive
    >>> R = relations("R")
    >>> print(check_proof(R**3 <= R, [(R**2, "algebra"), (R, transitive(R))], transitive(R)).fault)
    Link 1, R³ ⊆ R², does not follow from algebra. It does follow from R ∘ R ⊆ R.
    """
    question = Question(claim, given, n)
    lines: list[str] = []
    fault = _fault(_only(question), chain, question.given, None, lines, {})
    return _marked(question, lines, fault)


def check_induction(
    claim: Claim,
    k: sympy.Symbol,
    base: Chain,
    step: Chain,
    given: Given = (),
    n: int | sympy.Expr | None = None,
) -> MarkedProof:
    """Check your own proof of an inclusion by induction.

    Parameters
    ----------
    claim : Claim
        One inclusion.
    k : natural
        What the induction is on. It starts at 0, unless a condition such as ``k >= 1`` is given.
    base : list of pairs
        A chain for the first k, as for `check_proof`.
    step : list of pairs
        A chain for k + 1. The reason "induction" stands for the claim at k.
    given, n
        As for `prove`.

    Returns
    -------
    MarkedProof
        True or false in an ``if``. Its `fault` names the first link that fails, and says why.

    Examples
    --------
    >>> from fuzzylab.symbolic import naturals, relations, transitive
    >>> R, k = relations("R"), naturals("k")
    >>> step = [(R**k @ R, "algebra"), (R @ R, "induction"), (R, transitive(R))]
    >>> bool(check_induction(R**k <= R, k, [], step, given=[transitive(R), k >= 1]))
    True
    """
    question = Question(claim, given, n)
    statement = _only(question)
    start = _start(statement, k)
    lines = [f"Base, {k} = {written(start)}:"]
    if fault := _fault(statement, base, question.given, None, lines, {k: start}):
        return _marked(question, lines, f"In the base: {fault}")
    lines.append(f"Step, from {k} to {k} + 1:")
    next_case = replace(statement, goal=statement.substitute({k: k + 1}).goal)
    fault = _fault(next_case, step, question.given, statement.goal, lines, {})
    return _marked(question, lines, fault and f"In the step: {fault}")


def _marked(question: Question, lines: list[str], fault: str) -> MarkedProof:
    if fault:
        return MarkedProof(f"Not yet a proof: {question}.", [*lines, fault], fault)
    return MarkedProof(f"Your proof is right, for {question.scope}: {question}.", lines)


def _only(question: Question) -> Statement:
    statement, *others = question.statements()
    if others:
        raise ValueError(
            f"A chain proves one inclusion. Split {question.claim} into its inclusions."
        )
    return statement


def _start(statement: Statement, k: Any) -> sympy.Expr:
    """Where an induction on k begins."""
    left, right = statement.goal
    if not isinstance(k, sympy.Symbol) or k not in left.symbols | right.symbols:
        raise ValueError(f"The induction must be on a natural in the claim, and {k} is not one.")
    fixed = [term.symbols for hypothesis in statement.hypotheses for term in hypothesis]
    if statement.size is not None:
        fixed.append(statement.size.free_symbols)
    starts = [k - c for c in statement.conditions if k in c.free_symbols] or [sympy.Integer(0)]
    others = tuple(c for c in statement.conditions if k not in c.free_symbols)
    is_bound = len(starts) == 1 and k not in starts[0].free_symbols and follows(starts[0], others)
    if not is_bound or any(k in symbols for symbols in fixed):
        raise ValueError(f"All that may be given about {k} is where it starts, as in {k} >= 1.")
    return starts[0]


def _fault(
    statement: Statement,
    chain: Any,
    given: list[Claim],
    earlier: Inclusion | None,
    lines: list[str],
    numbers: dict[Any, Any],
) -> str:
    """What is first wrong with a chain, at these `numbers`. Earlier links are added to `lines`."""
    if not isinstance(chain, list | tuple) or len(chain) > MOST_LINKS:
        return f"A chain is a list of at most {MOST_LINKS} pairs (term, reason)."
    statement = statement.substitute(numbers)
    marker = Marker(statement, given, earlier)
    last, end = statement.goal
    for number, link in enumerate(chain, start=1):
        if not isinstance(link, list | tuple) or len(link) != 2 or not isinstance(link[0], Term):
            return f"Link {number} is not a pair (term, reason)."
        term, reason = link[0].substitute(numbers), link[1]
        if fault := marker.fault((last, term), reason):
            return f"Link {number}, {last} ⊆ {term}, {fault}"
        lines.append(f"  {last} ⊆ {term}, by {reason}.")
        last = term
    if last.text != end.text:
        return f"The chain must run from {statement.goal[0]} to {end}, but it stops at {last}."
    if not chain:
        lines.append("  The two sides are the same.")
    return ""


class Marker:
    """Judges links of a chain for one statement. `earlier` is the inductive hypothesis, if any."""

    def __init__(self, statement: Statement, given: list[Claim], earlier: Inclusion | None) -> None:
        self.statement = statement
        self.allowed: dict[str, Sequence[Any]] = {ALGEBRA: []}
        if earlier:
            self.allowed[INDUCTION] = [earlier]
        for claim in given:  # An equivalence may be cited whole, or by one of its properties.
            for part in [*(Claim([x]) for x in claim.statements), claim]:
                self.allowed[str(part)] = part.inclusions

    def fault(self, link: Inclusion, reason: Any) -> str:
        name = self._name(reason)
        if name not in self.allowed and name not in THEOREMS:
            known = listed([*self.allowed, *THEOREMS])
            return f"gives the reason {name}, which is not at hand here. The reasons are: {known}."
        try:
            conditions = [sympy.Ge(c, 0) for c in self.statement.conditions]
            Question(link[0] <= link[1], conditions).statements()
        except ValueError as error:
            return f"cannot be checked. {error}"
        if self._follows(link, name):
            return ""
        for other in [*self.allowed, *THEOREMS]:
            if other != name and self._follows(link, other):
                return f"does not follow from {name}. It does follow from {other}."
        if example := self._counterexample(link):
            return f"is false. {example}"
        return f"does not follow from {name} alone. Take smaller steps, each with one reason."

    def _name(self, reason: Any) -> str:
        """A hypothesis may be written the other way round, or be called by its property."""
        for name, inclusions in self.allowed.items():
            if isinstance(reason, Claim):
                if {*map(texts, inclusions)} == {(a.text, b.text) for a, b in reason.inclusions}:
                    return name
            elif len(inclusions) == 1 and reason_for(inclusions[0]) == f"by {reason}":
                return name
        return str(reason).strip()

    def _follows(self, link: Inclusion, reason: str) -> bool:
        def lemmas(key: str) -> Proof | None:
            proof = lemma(key) if reason in THEOREMS else None
            return proof if proof and proof.name == reason else only_powers(key)

        statement = replace(self.statement, goal=link, hypotheses=self._needed(link, reason))
        proof = Search(lemmas, Budget(STEPS // 10), STEPS // 25, induction=False).proof(statement)
        if proof is None:
            return False
        uses = check(proof)
        is_by_hypotheses = any(step.rule == "hypothesis" for step in every_step(proof.steps))
        return reason != "T6" or "T6" in uses or not is_by_hypotheses

    def _needed(self, link: Inclusion, reason: str) -> tuple[Inclusion, ...]:
        """The hypotheses that a reason may draw on."""
        hypotheses = self.statement.hypotheses
        if reason in ABOUT:
            return tuple(x for x in hypotheses if reason_for(x) == ABOUT[reason])
        if reason == "T6" and "closure" in link[0].ops:  # To show that a closure is least.
            return hypotheses
        return tuple(self.allowed.get(reason, ()))

    def _counterexample(self, link: Inclusion) -> str:
        known = {texts(x): x for inclusions in self.allowed.values() for x in inclusions}
        refuter = Refuter(replace(self.statement, goal=link, hypotheses=tuple(known.values())))
        refuter.search(STEPS // 20, most_objects=3)
        if not refuter.found:
            return ""
        question = Question(link[0] <= link[1], [a <= b for a, b in known.values()])
        return " ".join(refuted(question, refuter.found).argument)
