"""A checked proof in words. Each line names all that it uses, so it can be checked on its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import sympy

from ..relations.display import subscript
from .arithmetic import as_comparison, written
from .checker import all_of
from .proofs import (
    Case,
    Citation,
    Fact,
    Inclusion,
    Proof,
    Statement,
    Step,
    X,
    Y,
    every_step,
    texts,
    worded,
)
from .terms import identity


class Link(NamedTuple):
    """An arrow in the picture of a chase: one that is supposed, or one that `is_derived`."""

    start: str
    end: str
    label: str
    is_derived: bool


def listed(items: Iterable[str]) -> str:
    *first, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def reason_for(inclusion: Inclusion) -> str:
    """A hypothesis, by the name of its property if it has one."""
    R = inclusion[1]
    if R.op == "name":
        smaller_sides = {"reflexivity": identity, "symmetry": R.T, "transitivity": R @ R}
        for name, smaller in smaller_sides.items():
            if inclusion[0].text == smaller.text:
                return f"by {name}"
    return f"since {worded(inclusion)}"


def narrate(proofs: list[Proof]) -> list[str]:
    """The lines of some proofs, after those of the lemmas that were made for them."""
    lemmas: dict[Proof, str] = {}
    lines: list[str] = []

    def tell_lemmas(citations: Iterable[Citation]) -> None:
        for citation in citations:
            tell_lemmas(citation.support)
            lemma = citation.proof
            if lemma and not lemma.name and lemma not in lemmas and not _is_plain(lemma):
                tell_lemmas(_citations(lemma))
                lemmas[lemma] = f"lemma {len(lemmas) + 1}"
                tell(lemma, f"{lemmas[lemma].capitalize()}: {_claimed(lemma.statement)}.")

    def tell(proof: Proof, heading: str) -> None:
        body = Narrator(proof, lemmas).lines()
        lines.extend([heading, *(f"  {line}" for line in body)] if heading else body)

    for proof in proofs:
        tell_lemmas(_citations(proof))
        stands_alone = len(proofs) == 1 and not lemmas
        tell(proof, "" if stands_alone else f"To show {worded(proof.statement.goal)}:")
    return lines


def _citations(proof: Proof) -> list[Citation]:
    return [step.arguments[0] for step in every_step(proof.steps) if step.rule == "citation"]


def _is_plain(proof: Proof) -> bool:
    """Does it follow from what ∪, ∩ and transposition mean, and nothing else?"""
    return all(step.rule == "logic" and not step.cases for step in proof.steps)


def _claimed(statement: Statement) -> str:
    used = set().union(*(side.symbols for side in statement.goal))
    limits = [as_comparison(c) for c in statement.conditions if c.free_symbols <= used]
    return worded(statement.goal) + (f", for {listed(limits)}" if limits else "")


def _with_witnesses_joined(steps: tuple[Step, ...]) -> list[Step]:
    """All the points of a path are named in one line."""
    joined: list[Step] = []
    for k, step in enumerate(steps):
        before = joined[-1] if joined else step
        used = {fact for later in every_step(steps[k + 1 :]) for fact in later.premises}
        whole = step.premises[0] if step.rule == "witness" else None
        is_joinable = before.rule in ("witness", "definition", "citation", "hypothesis")
        if is_joinable and whole in before.conclusions and whole not in used:
            legs: list[Fact] = []
            for fact in before.conclusions:
                legs += step.conclusions if fact == whole else [fact]
            joined[-1] = replace(before, conclusions=tuple(legs))
        else:
            joined.append(step)
    return joined


class Narrator:
    """Tells one proof. Afterwards, `links` is the picture of its longest case."""

    def __init__(self, proof: Proof, lemmas: dict[Proof, str]) -> None:
        self.proof, self.lemmas = proof, lemmas
        self.names = {X: "x", Y: "y"}
        self.routes: dict[Fact, tuple[Fact, ...]] = {}
        self.links: list[Link] = []
        steps = list(every_step(proof.steps))
        facts = [x for step in steps for x in step.premises + step.conclusions]
        self.has_levels = any(fact.mirrored for fact in facts)

    def lines(self) -> list[str]:
        start = Fact(self.proof.statement.goal[0], X, Y)
        opening = f"Suppose {self._say([start])}."
        if self.has_levels:
            opening += " Take λ to be no entry, nor 1 minus one."
        if self.proof.induction is not None:
            opening = f"By induction on {self.proof.induction}. {opening}"
        return [opening, *self._tell(self.proof.steps, self._drawn([], (), (start,), False))]

    def _tell(self, steps: tuple[Step, ...], links: list[Link]) -> Iterator[str]:
        for step in _with_witnesses_joined(steps):
            if step.rule == "route":  # It is told where it is used.
                self.routes[step.conclusions[0]] = step.premises
                continue
            for fact in step.conclusions:
                self.routes.pop(fact, None)
            named = len(self.names)
            if line := self._line(step):
                yield line
            is_opened = (
                step.rule in ("pigeonhole", "some_power", "logic") or len(self.names) > named
            )
            gone = step.premises if is_opened and (step.conclusions or step.cases) else ()
            links = self._drawn(links, gone, step.conclusions, not is_opened)
            for case in step.cases:
                yield from self._case(case, links)
        self.links = max(self.links, links, key=len)

    def _case(self, case: Case, links: list[Link]) -> Iterator[str]:
        names, routes = dict(self.names), dict(self.routes)
        supposed = listed([*map(self._fact, case.facts), *map(as_comparison, case.conditions)])
        lines = list(self._tell(case.steps, self._drawn(links, (), case.facts, False)))
        self.names, self.routes = names, routes
        if len(lines) <= 1:
            yield f"Case {supposed}: {lines[0] if lines else 'that is what we want.'}"
        else:
            yield from [f"Case {supposed}:", *(f"  {line}" for line in lines)]

    def _line(self, step: Step) -> str:
        if step.rule == "arithmetic":
            return "No numbers meet these conditions."
        known = self._say(step.premises)
        if step.cases:
            if step.rule == "half":
                return f"{known}. One of λ and 1 − λ is the lower, so there are two cases."
            return f"{known}, so one of these holds." if known else ""
        if not step.conclusions:
            goal = Fact(self.proof.statement.goal[1], X, Y)
            if not sympy.satisfiable(all_of(step.premises)):
                return f"But {known} is impossible."
            if known == self._fact(goal):
                return ""
            return f"{known}, so {self._fact(goal)}." if known else f"Always {self._fact(goal)}."
        named = len(self.names)
        new = self._say(step.conclusions)
        if points := list(self.names.values())[named:]:
            new += f" for some {', '.join(points)}"
        reason = self._reason(step)
        new += f",{reason}" if points and reason.startswith(" ") else reason
        if step.rule == "pigeonhole":
            n = written(self.proof.statement.size)
            return f"{known}. Among {n} objects, that path repeats one. So {new}."
        return f"{known}, so {new}." if known else f"{new}."

    def _reason(self, step: Step) -> str:
        match step.rule, step.arguments:
            case "some_power", (whole, k):
                last = whole.term.exponent
                if last is None:
                    return f" for some {k} ≥ 1"
                return f" for some {k} from 1 to {written(last)}"
            case "pigeonhole", (_, _, k, skip, _, a, b):
                return f", with {a} ≥ {skip}, {b} ≥ 1 and {a} + {b} ≤ {written(k)}"
            case "hypothesis", (inclusion, *_):
                reason = reason_for(inclusion)
                return f" {reason}" if reason.startswith("by") else f", {reason}"
            case "citation", (citation, *_):
                return f" by {self._source(citation)}"
            case "definition", (inclusion, R, e, f, *_):
                is_same = e != f and texts(inclusion) == texts((R**e, R**f))
                return f", since {written(e)} = {written(f)}" if is_same else " by definition"
        return ""

    def _source(self, citation: Citation) -> str:
        if citation.proof is None:
            return "the inductive hypothesis"
        name = citation.proof.name or self.lemmas.get(citation.proof, "logic")
        shown = [self.lemmas[x.proof] for x in citation.support if x.proof in self.lemmas]
        return f"{name}, with {listed(shown)}" if shown else name

    def _say(self, facts: Iterable[Fact]) -> str:
        def spread(fact: Fact) -> list[Fact]:
            if fact not in self.routes:
                return [fact]
            return [x for leg in self.routes[fact] for x in spread(leg)]

        return listed(self._fact(leg) for fact in facts for leg in spread(fact))

    def _fact(self, fact: Fact) -> str:
        p, q = self._point(fact.p), self._point(fact.q)
        if fact.term.op == "identity":
            return f"{p} = {q}"
        term = f"({fact.term})" if fact.term.is_infix else fact.term.text
        entry = f"{term}({p}, {q})"
        if not self.has_levels:
            return entry
        return f"{entry} > 1 − λ" if fact.mirrored else f"{entry} > λ"

    def _point(self, p: int) -> str:
        return self.names.setdefault(p, f"z{subscript(len(self.names) - 1)}")

    def _arrow(self, fact: Fact) -> tuple[str, str, str]:
        return self._point(fact.p), self._point(fact.q), fact.term.text

    def _drawn(
        self, links: list[Link], gone: Iterable[Fact], facts: Iterable[Fact], is_derived: bool
    ) -> list[Link]:
        """The picture, with some facts put in place of others."""
        old = [self._arrow(fact) for fact in gone]
        new = [Link(*self._arrow(fact), is_derived) for fact in facts]
        kept = [link for link in links if link.is_derived or link[:3] not in old]
        return kept + new
