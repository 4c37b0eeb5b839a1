"""One student's Python, under bubblewrap and within limits on time, memory and output."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

import psutil

from ..start import PACKAGE

MOST_REPLY_BYTES = 2**20
MOST_PROCESSES = 32
SCRATCH_BYTES = 100 * 2**20
START_SECONDS = 60
PACKAGES = [folder for folder in sys.path if folder.endswith("-packages")]


class Limits(NamedTuple):
    """Seconds for one cell or call, megabytes, and folders that must stay out of sight."""

    seconds: int
    megabytes: int
    confined: bool = True
    private: tuple[Path, ...] = ()


class Stopped(BaseException):
    """The student's Python is gone; the argument is the status. No check can catch this."""


def _bubblewrap(private: tuple[Path, ...]) -> list[str]:
    """The command that shows a program the system's libraries, Python and fuzzylab: no more."""
    system = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/alternatives"]
    python = [
        os.path.join(p, part)
        for p in (sys.base_prefix, sys.prefix)
        for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    shown = dict.fromkeys(
        map(Path, [*system, "/etc/ld.so.cache", "/etc/fonts", *python, *PACKAGES])
    )
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--dev", "/dev", "--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp", "--chdir", "/tmp"]
    for path in shown:
        command += ["--ro-bind-try", str(path), str(path)]
    command += ["--ro-bind", str(PACKAGE), "/course/fuzzylab"]
    for folder in private:
        if any(path.resolve() in folder.parents for path in [*shown, PACKAGE]):
            raise ValueError(
                f"{folder} is inside Python's own folders, which students' code can read. Move it."
            )
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/"]


def check_available(limits: Limits) -> None:
    """Stop, with what to do about it, unless a sandbox can be started."""
    if limits.confined:
        problem = "bubblewrap is not installed."
        if shutil.which("bwrap"):
            command = [*_bubblewrap(limits.private), sys.executable, "-c", ""]
            problem = subprocess.run(
                command, capture_output=True, text=True, errors="replace"
            ).stderr
        if problem:
            raise ValueError(
                f"Students' code cannot be confined here: {problem.strip()}\n"
                "It takes Linux, with user namespaces allowed and bubblewrap 0.8 or later: "
                "sudo apt install bubblewrap.\n"
                "To run it with full access to your files and network instead, add --unconfined."
            )


class Sandbox:
    """A running worker. `ask` raises `Stopped` if it dies or passes a limit."""

    def __init__(self, limits: Limits, interrupted: Event) -> None:
        self.limits, self.interrupted = limits, interrupted
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = "/tmp" if limits.confined else self.scratch.name
        environment = {
            **({"PATH": "/usr/bin:/bin"} if limits.confined else os.environ),
            **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
            **dict.fromkeys(["HOME", "IPYTHONDIR", "MPLCONFIGDIR"], home),
            **{"MPLBACKEND": "agg", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"},
        }
        command = [sys.executable, "-m", f"{__package__}.worker", str(limits.megabytes)]
        package_home = "/course" if limits.confined else str(PACKAGE.parent)
        environment["PYTHONPATH"] = os.pathsep.join([package_home, *PACKAGES])
        if limits.confined:
            command = [str(shutil.which("bwrap")), *_bubblewrap(limits.private)[1:], *command]
        self.process = psutil.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch.name,
            env=environment,
            start_new_session=True,  # Ctrl-C must not look like the student's own crash.
        )
        self.status, self.deadline, self.closed = "crashed", float("inf"), Event()
        Thread(target=self._guard, daemon=True).start()
        try:
            self.ask("run", "", seconds=START_SECONDS)
        except Stopped:
            self.close()
            raise OSError("Python could not start for a student. Try a larger --memory.") from None

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [*self.process.children(recursive=True), self.process]
        return []

    def _guard(self) -> None:
        while not self.closed.wait(0.1):
            family, memory = self._family(), 0
            for process in family:
                with suppress(psutil.Error):
                    memory += process.memory_info().rss
            if memory > self.limits.megabytes * 2**20:
                self.status = "out of memory"
            elif len(family) > MOST_PROCESSES:
                self.status = "too many processes"
            elif time.monotonic() > self.deadline or self.interrupted.is_set():
                self.status = "timeout"
            else:
                continue
            self._kill()

    def _kill(self) -> None:
        for process in self._family()[::-1]:
            with suppress(psutil.Error):
                process.kill()

    def ask(
        self, job: str, subject: str, view: str = "", arguments: Any = None, seconds: int = 0
    ) -> Any:
        """The worker's reply. An error in the student's code becomes a RuntimeError."""
        self.deadline = time.monotonic() + (seconds or self.limits.seconds)
        try:
            self.process.stdin.write(json.dumps([job, subject, view, arguments]).encode() + b"\n")
            self.process.stdin.flush()
            line = self.process.stdout.readline(MOST_REPLY_BYTES)
            if len(line) == MOST_REPLY_BYTES:
                raise Stopped("too much output")
            kind, content = json.loads(line)
        except (OSError, ValueError, TypeError, RecursionError):
            raise Stopped(self.status) from None
        finally:
            self.deadline = float("inf")
        if kind == "memory":
            raise Stopped("out of memory")
        if kind != "value":
            raise RuntimeError(str(content)[:300])
        return content

    def close(self) -> None:
        self.closed.set()
        self._kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                pipe.close()
        self.scratch.cleanup()
