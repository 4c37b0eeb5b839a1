"""Run one student's notebook from the top, and put each check to it where that check stands."""

import builtins
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from ..assignments import ID, Assignment
from ..check import NotYet
from ..judging import Raised, judge, run
from ..personal import plain_id
from ..programs import Program, definitions
from ..values import pack, unpack
from .sandbox import Limits, Sandbox, Stalled, Stopped
from .work import LAST, LOST, Step, Work

MOST_STOPS = 5  # After this many crashes or timeouts, or
MOST_TIMEOUTS = 10  # this many times the limit for one cell in all, the rest is not run.
HIDDEN_FAILS = "It passes the visible check, but not the hidden one."


@dataclass
class Score:
    """For each check, why it failed or None; and what happened on the way."""

    failures: dict[str, str | None]
    stops: list[tuple[str, str]] = field(default_factory=list)  # The status, and where.
    errors: list[str] = field(default_factory=list)  # Raised by the student's own code.
    edited: list[str] = field(default_factory=list)  # Given cells whose data are not ours.
    ids: list[str] = field(default_factory=list)  # Whose numbers the checks were run on.
    # Why each hidden part failed. Not for students.
    hidden: dict[str, str] = field(default_factory=dict)


class Python:
    """A student's Python. If it stops, it starts again without the cell that was to blame."""

    def __init__(self, limits: Limits, interrupted: Event, takes_id: bool) -> None:
        self.limits, self.interrupted, self.takes_id = limits, interrupted, takes_id
        self.sandbox: Sandbox | None = None
        self.done: list[str] = []
        self.blamed: set[str] = set()
        self.stops: list[tuple[str, str]] = []
        self.seconds = 0.0

    def begin_again(self) -> None:
        self.done = []
        if self.sandbox and not self.sandbox.begin_again():
            self.close()

    def run(self, cell: str) -> list[Raised]:
        """Run a cell, and return its errors. If it does not finish, keep what it defines."""
        if cell not in self.blamed:
            with suppress(Stopped, Raised, TypeError):
                errors = [Raised(*map(str, error)) for error in self.ask("run", cell)]
                self.done.append(cell)
                return errors
        self.blamed.add(cell)
        rest = definitions(cell)
        return self.run(rest) if rest and rest not in self.blamed else []

    def ask(self, job: str, subject: str, *arguments: Any) -> Any:
        if (job, subject) == ("get", ID) and not self.takes_id:
            return pack("")
        try:
            try:
                return self._ask(job, subject, *arguments)
            except Stopped as stop:
                if str(stop) != "crashed":
                    raise
                # Something else may have killed it. A crash is the student's only if it recurs.
                return self._ask(job, subject, *arguments)
        except Stopped as stop:
            if str(stop) != "not run":
                self.stops.append((str(stop), subject.strip().partition("\n")[0][:60]))
            raise

    def _ask(self, *request: Any) -> Any:
        if len(self.stops) >= MOST_STOPS or self.seconds > MOST_TIMEOUTS * self.limits.seconds:
            raise Stopped("not run")
        sandbox = self.sandbox or self._restarted()
        try:
            return sandbox.ask(*request)
        except Stopped:
            self.close()
            raise
        finally:
            self.seconds += sandbox.spent

    def _restarted(self) -> Sandbox:
        self.sandbox = Sandbox(self.limits, self.interrupted)
        try:
            for cell in self.done:
                self.sandbox.ask("run", cell)
        except (Stopped, Raised):  # These cells ran before, so it is not their fault.
            raise Stalled from None
        return self.sandbox

    def close(self) -> None:
        if self.sandbox:
            self.sandbox.close()
        self.sandbox = None


def _failure(program: Program, python: Python) -> BaseException | None:
    try:
        judge(program.source, program.answers, python.ask)
    except (NotYet, Raised, Stopped) as failure:
        return failure
    return None


def _in_words(failure: BaseException) -> str:
    if isinstance(failure, Stopped):
        return f"Your code did not finish ({failure})."
    return f"Your code raised {failure}" if isinstance(failure, Raised) else str(failure)


def _without_secrets(error: Raised, work: Work) -> Raised:
    """An error on a hidden input. Its message could give that input away, and so is left out."""
    kind = error.kind if error.kind in vars(builtins) else "an error"
    is_theirs = any(error.line in step.subject for step in work.steps)
    return Raised(kind, "", error.line if is_theirs else "")


def _visible_pass(
    steps: list[Step], assignment: Assignment, python: Python, score: Score
) -> dict[str, list[int]]:
    """Run the notebook as the student's screen does. Returns where each check passes."""
    passing = defaultdict(list)
    stuck: set[str] = set()  # Checks that did not finish, with answers unchanged since.
    for k, (job, subject, question) in enumerate(steps):
        if job == "run" and question in stuck:
            python.blamed.add(subject)
        elif job == "run":
            errors = python.run(subject)
            if question != LOST:
                score.errors += [str(error) for error in errors if error.kind != NotYet.__name__]
            if not question:
                stuck = {q for q in stuck if not _mentions(subject, assignment.checks[q].visible)}
        elif job == "data" and _differs(assignment, subject, python):
            score.edited.append(subject)
        elif job == "check" and subject not in stuck:
            failure = _failure(assignment.checks[subject].visible, python)
            if failure is None:
                passing[subject].append(k)
                score.ids += _id_in_use(assignment.checks[subject].visible, python)
                continue
            if isinstance(failure, Stopped):
                stuck.add(subject)
            if isinstance(failure, Raised):
                score.errors.append(str(failure))
            if question != LAST or subject not in score.failures:
                score.failures[subject] = _in_words(failure)
    return passing


def _hidden_pass(
    steps: list[Step],
    passing: dict[str, list[int]],
    assignment: Assignment,
    python: Python,
) -> dict[str, BaseException | None]:
    """Run the notebook afresh, with the whole of each check wherever its visible part passed."""
    outcomes: dict[str, BaseException | None] = {}
    for question in passing:
        if assignment.checks[question].whole == assignment.checks[question].visible:
            outcomes[question] = None
    waiting = {k for question in passing.keys() - outcomes.keys() for k in passing[question]}
    if waiting:
        python.begin_again()
    for k, (job, subject, _) in enumerate(steps):
        if not waiting:
            break
        if job == "run":
            python.run(subject)
        elif k in waiting:
            outcomes[subject] = _failure(assignment.checks[subject].whole, python)
            is_settled = outcomes[subject] is None or isinstance(outcomes[subject], Stopped)
            waiting -= set(passing[subject]) if is_settled else {k}
    return outcomes


def _mentions(cell: str, program: Program) -> bool:
    return any(name in cell for name in program.answers)


def _id_in_use(program: Program, python: Python) -> list[str]:
    try:
        return [plain_id(unpack(python.ask("get", ID)))] if ID in program.answers else []
    except (Stopped, Raised, ValueError, TypeError, KeyError):
        return []


def _differs(assignment: Assignment, cell: str, python: Python) -> bool:
    """Has a given cell left other data in the student's names than it should?"""
    names, program = assignment.data[cell]
    try:
        ours = run(program.source, program.answers, python.ask)
        theirs = [python.ask("get", name) for name in names]
    except (Stopped, Exception):
        return False
    pairs = zip(theirs, (pack(ours[name]) for name in names), strict=True)
    # A gap is not equal to itself, but it is written alike.
    return any(
        got not in (wanted, pack(...)) and repr(got) != repr(wanted) for got, wanted in pairs
    )


def score(work: Work, assignment: Assignment, limits: Limits, interrupted: Event) -> Score:
    """Grade the code. An answer counts if it is right where its check stands, or at the end.

    Everything that the student is told comes from a first pass, before any hidden input is used.
    """
    python = Python(limits, interrupted, work.takes_id)
    result = Score({}, python.stops)
    try:
        passing = _visible_pass(work.steps, assignment, python, result)
        outcomes = _hidden_pass(work.steps, passing, assignment, python)
        right = {question for question, failure in outcomes.items() if failure is None}
        asked = {step.subject for step in work.steps if step.job == "check"}
        if work.checks_overwrite and right != asked:
            # Version 1 checks run among the student's names. Forgive what they overwrote.
            steps = [step for step in work.steps if step.question not in assignment.checks]
            python.begin_again()
            passing = _visible_pass(steps, assignment, python, Score({}))
            second = _hidden_pass(steps, passing, assignment, python)
            outcomes |= {question: None for question in second if second[question] is None}
    finally:
        python.close()

    for question, failure in outcomes.items():
        result.failures[question] = None if failure is None else HIDDEN_FAILS
        if failure is not None:
            result.hidden[question] = _in_words(failure)
        if isinstance(failure, Raised):
            failure = _without_secrets(failure, work)
            result.errors.append(f"{failure}, on a hidden input")
        if isinstance(failure, Raised | Stopped):
            result.failures[question] = f"{HIDDEN_FAILS} {_in_words(failure)}"
    return result
