"""Run a check on a student's answers. The screen and the grader both do it through `judge`.

A check is a program of its own: it makes its data afresh, and gets copies of the answers that it
names. So it cannot change the student's names, and they cannot change its own.
"""

import ast
import builtins
import pickle
import random
import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from threading import Lock
from typing import Any

import numpy as np

from .check import IN_PACKAGE, NotYet, Passed, passed, watch
from .values import pack, unpack

Ask = Callable[..., Any]  # `reply` for one student's names, here or in a sandbox.
CHECK_FILE = "<check>"
NOT_FIRST = "%%check must be the first line of its cell. Split this cell just above it."
_seeding = Lock()


class Raised(Exception):
    """The student's function raised an error: its `kind` and `message`, at this `line` of code."""

    def __init__(self, kind: str, message: str, line: str) -> None:
        super().__init__(kind, message, line)
        self.kind, self.message, self.line = kind, message, line

    @classmethod
    def of(cls, error: BaseException) -> "Raised":
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.line for frame in frames if frame.filename.startswith("<ipython")]
        message = error.msg if isinstance(error, SyntaxError) else str(error)
        line = error.text if isinstance(error, SyntaxError) else (lines or [""])[-1]
        return cls(type(error).__name__, message[:200], (line or "").strip()[:100])

    def __str__(self) -> str:
        where = f" at `{self.line}`" if self.line else ""
        return f"{self.kind}{where}: {self.message}".removesuffix(": ")

    def catchable(self) -> "Raised":
        """The same, as an error that a check can also catch by the student's own kind."""
        with suppress(AttributeError, TypeError):
            both = type("Raised", (Raised, getattr(builtins, self.kind)), {})
            return both(self.kind, self.message, self.line)
        return Raised(self.kind, self.message, self.line)


def reply(names: dict[str, Any], job: str, name: str, arguments: str = "") -> Any:
    """The student's side: "get" the value of a name, or "call" it. The reply is packed.

    A call gives its result, whether it used fuzzylab, and any arguments that it changed.
    """
    if job == "get":
        return pack(names.get(name, ...))
    positional, named = pickle.loads(b64decode(arguments))
    before = list(map(pack, positional))
    try:
        result, used_fuzzylab = watch(partial(names[name], *positional, **named))
        changed = {k: x for k, x in enumerate(positional) if pack(x) != before[k]}
        return pack([result, used_fuzzylab, changed])
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise Raised.of(error) from error


class Function:
    """Stands in a check for the student's function. Its arguments reach that just as they are."""

    def __init__(self, ask: Ask, name: str) -> None:
        self.ask, self.name = ask, name

    def _call(self, positional: tuple[Any, ...], named: dict[str, Any]) -> Any:
        arguments = b64encode(pickle.dumps([positional, named])).decode()
        try:
            return unpack(self.ask("call", self.name, arguments))
        except Raised as raised:
            raise raised.catchable() from raised.__cause__

    def watched(self, *positional: Any, **named: Any) -> tuple[Any, bool]:
        """For `check.own`: the result on copies, and whether fuzzylab was used."""
        result, used_fuzzylab, _ = self._call(positional, named)
        return result, used_fuzzylab

    def __call__(self, *positional: Any, **named: Any) -> Any:
        result, _, changed = self._call(positional, named)
        for k, value in changed.items():
            if isinstance(positional[k], dict | set):
                positional[k].clear()
                positional[k].update(value)
            elif not isinstance(positional[k], tuple):
                positional[k][:] = value
        return result


@contextmanager
def _with_random_state_to_itself() -> Iterator[None]:
    """A global seed must not reach the student's kernel, nor a check that runs beside this one."""
    with _seeding:
        states = random.getstate(), np.random.get_state()  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])  # noqa: NPY002


def run(program: str, answers: Sequence[str], ask: Ask) -> dict[str, Any]:
    """Run a program on copies of these answers, with nothing shown. Returns its names."""
    names: dict[str, Any] = dict.fromkeys(["print", "display"], lambda *_, **__: None)
    for name in answers:
        packed = ask("get", name)
        names[name] = Function(ask, name) if packed[0] == "function" else unpack(packed)
    with _with_random_state_to_itself() if "seed(" in program else nullcontext():
        exec(compile(program, CHECK_FILE, "exec"), names)
    return names


def judge(program: str, answers: Sequence[str], ask: Ask) -> None:
    """Return if the check passes. Otherwise raise `NotYet` with a hint, or `Raised`."""
    try:
        run(program, answers, ask)
    except (NotYet, Raised):
        raise
    except AssertionError as error:
        frames = traceback.extract_tb(error.__traceback__)
        numbers = [frame.lineno for frame in frames if frame.filename == CHECK_FILE]
        line = program.splitlines()[(numbers[-1] or 1) - 1].strip()
        raise NotYet(str(error) or f"This does not hold: {line.removeprefix('assert ')}") from None
    except Exception as error:
        missing = [name for name in answers if ask("get", name) == pack(...)]
        if missing:
            raise NotYet(f"Give `{missing[0]}` its answer above, and run that cell.") from None
        raise NotYet(f"The check could not use your answer: {error}"[:300]) from None


def heading(question: str, answers: Sequence[str]) -> str:
    """The first line of a check cell."""
    return f"%%check {question}: {', '.join(answers)}".rstrip()


def on_screen(line: str, program: str, shell: Any) -> Passed | None:
    """What a ``%%check`` cell does in an IPython shell. `line` is the rest of its `heading`."""
    if "\n%%check" in program:
        raise NotYet(NOT_FIRST)
    if not ast.parse(program).body:
        print("All of this check is hidden. It runs when your work is graded.")
        return None
    answers = line.rpartition(":")[2].replace(",", " ").split()
    try:
        judge(program, answers, partial(reply, shell.user_ns))
    except Raised as raised:
        raise _from_own_code(raised.__cause__, shell) from None
    return passed


def misplaced(line: str) -> None:
    """What ``%%check`` does further down in a cell."""
    raise NotYet(NOT_FIRST)


def _from_own_code(error: Any, shell: Any) -> BaseException:
    """The error, to be shown with a traceback that starts in the student's function."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(IN_PACKAGE):
        frames = frames.tb_next
    lines = shell.InteractiveTB.structured_traceback(type(error), error, frames, tb_offset=0)
    error._render_traceback_ = lambda: lines
    return error
