"""Run one student's code, and put the assignment's checks to it from outside."""

import re
import time
from functools import partial
from threading import Event
from typing import Any

from ..assignments import HIDDEN, Assignment, question
from ..check import NotYet
from .sandbox import Limits, Sandbox, Stopped
from .values import pack, unpack
from .work import Step

MOST_STOPS = 5  # After this many crashes or timeouts, or
MOST_TIMEOUTS = 10  # this many times the limit for one cell in all, the rest is not run.


class Student:
    """A student's names. If their Python stops, it starts again without the cell to blame."""

    def __init__(
        self, steps: list[Step], names: set[str], limits: Limits, interrupted: Event
    ) -> None:
        self.steps, self.names = steps, sorted(names)
        self.limits, self.interrupted = limits, interrupted
        self.stops: list[tuple[str, str]] = []  # The status, and where.
        self.sandbox: Sandbox | None = None
        self.end = time.monotonic() + MOST_TIMEOUTS * limits.seconds

    def _ask(self, job: str, subject: str, view: str, arguments: Any = None) -> Any:
        assert self.sandbox
        try:
            if time.monotonic() > self.end:
                raise Stopped("timeout")
            return self.sandbox.ask(job, subject, view, arguments)
        except Stopped as stop:
            self.close()
            self.stops.append((str(stop), subject.strip().splitlines()[0][:60]))
            raise

    def _ready(self) -> None:
        while not self.sandbox:
            if self.interrupted.is_set():
                raise KeyboardInterrupt
            if len(self.stops) >= MOST_STOPS or self.stops and time.monotonic() > self.end:
                raise Stopped("not run")
            self.sandbox = Sandbox(self.limits, self.interrupted)
            for step in self.steps:
                try:
                    self._ask(*step, "", self.names)
                except (Stopped, RuntimeError):
                    self.close()
                    self.steps = [other for other in self.steps if other != step]
                    break

    def call(self, name: str, view: str, *arguments: Any) -> tuple[Any, bool]:
        """The result of the student's function, and whether it used fuzzylab."""
        self._ready()
        return unpack(self._ask("call", name, view, pack(arguments)))

    def get(self, name: str, view: str) -> Any:
        """The student's value, or a stand-in for their function."""
        self._ready()
        packed = self._ask("get", name, view)
        if packed[0] != "function":
            return unpack(packed)

        def function(*arguments: Any) -> Any:
            return self.call(name, view, *arguments)[0]

        function.watched = partial(self.call, name, view)  # type: ignore[attr-defined]
        return function

    def close(self) -> None:
        if self.sandbox:
            self.sandbox.close()
        self.sandbox = None


def _failure(source: str, assignment: Assignment, student: Student, view: str) -> str | None:
    """Why a check fails, or None. It sees the instructor's data and the student's answers only."""
    names: dict[str, Any] = {"print": lambda *_, **__: None}
    for cell in assignment.cells("given"):
        exec(cell.source, names)
    try:
        for name in sorted(assignment.answer_names & set(re.findall(r"\w+", source))):
            names[name] = student.get(name, view)
        exec(source, names)
    except Stopped as stop:
        return f"Your code did not finish ({stop})."
    except NotYet as hint:
        return str(hint)
    except RuntimeError as error:
        return f"Your code raised {error}"
    except Exception as error:
        return f"The check could not use your answer: {error}"[:300]
    return None


def score(
    steps: list[Step], assignment: Assignment, limits: Limits, interrupted: Event
) -> dict[str, Any]:
    """The status, its details, and for each check the reason it failed or None.

    An answer is right if it is right where its check stands, or at the end of the notebook.
    """
    student = Student(steps, assignment.answer_names, limits, interrupted)
    checks = {question(cell): cell.source for cell in assignment.cells("check")}
    failures, passing = {}, {}
    try:
        # Messages come from the visible checks alone, and before any hidden input has been seen.
        for name, source in checks.items():
            stops, visible = len(student.stops), HIDDEN.sub("", source)
            failures[name] = _failure(visible, assignment, student, name)
            passing[name] = [] if failures[name] else [name]
            if len(student.stops) == stops and not _failure(visible, assignment, student, ""):
                passing[name].append("")
        for name, views in passing.items():
            stops = len(student.stops)
            for view in views:
                failures[name] = "It passes the visible check, but not the hidden one."
                if len(student.stops) == stops and not _failure(
                    checks[name], assignment, student, view
                ):
                    failures[name] = None
                    break
    finally:
        student.close()
    if interrupted.is_set():
        raise KeyboardInterrupt
    return {
        "status": student.stops[0][0] if student.stops else "graded",
        "details": "; ".join(
            f"{status} at: {where}" for status, where in dict.fromkeys(student.stops)
        ),
        "failures": failures,
    }
