"""The program inside the sandbox. It runs a student's cells, and then answers for their names.

Requests and replies are lines of JSON. Whatever the student's code prints is thrown away.
"""

import os
import sys
from contextlib import suppress
from copy import deepcopy
from json import dumps, loads
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..check import watch
from .values import pack, unpack


class Shell(InteractiveShell):
    """IPython, for cells with magics, with no screen and no tracebacks to format."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass


KEPT: dict[str, dict[str, Any]] = {}  # The answers as they stood at each check.


def answer(shell: Shell, job: str, subject: str, view: str, arguments: Any) -> Any:
    """Do one job. `view` names the check whose kept answers to use; "" means the final ones."""
    names = KEPT.get(view, shell.user_ns)
    if job == "get":
        return pack(names.get(subject, ...))
    if job == "call":
        return pack(watch(names[subject], *unpack(arguments)))
    if job == "keep":
        KEPT[subject] = {name: names.get(name, ...) for name in arguments}
        with suppress(Exception):  # A later cell may change an answer in place.
            KEPT[subject] = deepcopy(KEPT[subject])
    elif isinstance(error := shell.run_cell(subject, silent=True).error_in_exec, MemoryError):
        raise error
    return pack(None)


def main(megabytes: int) -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    shell = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    for line in requests:
        try:
            reply = dumps(["value", answer(shell, *loads(line))])
        except MemoryError:
            reply = dumps(["memory", None])
        except BaseException as error:
            reply = dumps(["error", f"{type(error).__name__}: {error}"[:300]])
        replies.write(reply.encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
