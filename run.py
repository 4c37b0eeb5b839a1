"""Open, test or rebuild the course from a clone. Needs only Python 3.11+ and pip.

    python run.py start [DIR]       copy the course to DIR and open it in JupyterLab
    python run.py release           make exercises/ from solutions/
    python run.py grade NAME SUBMISSIONS --out DIR [--roster FILE]
    python run.py publish --out DIR  build the book and the slides
    python run.py quiz COUNT --out DIR
    python run.py test [ARGS]       unit tests, doctests and every notebook; ARGS go to pytest
    python run.py lint              ruff and mypy
    python run.py execute [FILES]   run the notebooks again and store their outputs
    python run.py benchmark [JOBS]  time fuzzylab beside its peers

Each command first installs what it needs into .venv, at the versions in requirements/.
"""

import ast
import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# .venv has no pip. If it has been activated, use that of the Python which it was made from.
OUTER_PYTHON = vars(sys)["_base_executable"] if Path(sys.prefix) == VENV else sys.executable
PIP = [OUTER_PYTHON, "-m", "pip"]
PIP_INSTALL = [*PIP, "--python", str(PYTHON), "install", "--quiet"]
UV = "uv==0.14.0"

# uv does not read pip's settings. These have a counterpart, or need none.
PIP_TO_UV = {
    "index-url": ["UV_INDEX_URL"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "find-links": ["UV_FIND_LINKS"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "constraint": ["UV_CONSTRAINT"],
    "cert": ["SSL_CERT_FILE"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
    "timeout": [],
    "default-timeout": [],
    "retries": [],
    "config-file": [],
    "disable-pip-version-check": [],
    "break-system-packages": [],
    "root-user-action": [],
}

# For each command: its lock file, and the arguments to Python of each of its steps.
COMMANDS = {
    "start": ("course", [["-m", "fuzzylab", "start"]]),
    "release": ("teach", [["-m", "fuzzylab", "release"]]),
    "grade": ("teach", [["-m", "fuzzylab", "grade"]]),
    "publish": ("teach", [["-m", "fuzzylab", "publish"]]),
    "quiz": ("course", [["-m", "fuzzylab", "quiz"]]),
    "test": ("test", [["-m", "pytest", "-n", "auto", "--maxprocesses", "4"]]),
    "lint": (
        "test",
        [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]],
    ),
    "execute": ("test", [["tools/execute.py"]]),
    "benchmark": ("benchmark", [["benchmarks/run.py"]]),
}


def install(name: str) -> None:
    """Bring .venv up to date with one lock file, unless it already is."""
    lock = ROOT / "requirements" / f"{name}.txt"
    recipe = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if stamp.exists():
        return
    print("Installing into .venv, the first time only.", flush=True)
    packages = ["--no-deps", "-r", str(lock), "-e", str(ROOT)]
    # Graded code cannot write to .venv, so Python would compile its imports for every notebook.
    if by_uv(packages if name == "course" else [*packages, "--compile-bytecode"]):
        warm_up()
    else:
        print("Using pip, which takes a minute or two.", flush=True)
        if subprocess.call([*PIP_INSTALL, *packages]):
            sys.exit("The installation failed: see pip's message. It needs pip 22.3 or later.")
    stamp.touch()


def warm_up() -> None:
    """Have Python compile what chapter 00 imports, while JupyterLab is still starting."""
    imports = "import ipykernel.kernelapp, matplotlib.pyplot, scipy.spatial, fuzzylab.explore"
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    quiet = subprocess.DEVNULL
    subprocess.Popen([PYTHON, "-c", imports], env=environment, stdout=quiet, stderr=quiet)


def by_uv(packages: list[str]) -> bool:
    """Try to install with uv, which is many times quicker, from wherever pip would."""
    settings = uv_settings(subprocess.run([*PIP, "config", "list"], capture_output=True).stdout)
    if settings is None:
        return False
    environment = {name: value for name, value in os.environ.items() if not name.startswith("UV_")}
    steps = [
        [*PIP_INSTALL, "--only-binary", ":all:", UV],
        [str(PYTHON), "-m", "uv", "pip", "install", "--no-config", *packages],
    ]
    return all(
        subprocess.run(step, env=environment | settings, capture_output=True).returncode == 0
        for step in steps
    )


def uv_settings(listing: bytes) -> dict[str, str] | None:
    """What `pip config list` says, as uv's variables. None if uv could not follow it."""
    settings = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # Look in every index, as pip does.
    for section in ("global", "install", ":env:"):  # Each overrules the one before it.
        pattern = rf"^{section}\.([\w-]+)=(.*)"
        for name, quoted in re.findall(pattern, os.fsdecode(listing), re.MULTILINE):
            if name not in PIP_TO_UV:
                return None
            value = ast.literal_eval(quoted)
            separator = "," if name == "find-links" else " "
            settings |= dict.fromkeys(PIP_TO_UV[name], separator.join(value.split()))
    return settings


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an old Python meets first
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    command, *rest = arguments
    lock, steps = COMMANDS[command]
    install(lock)
    for step in steps:
        folder = None if "fuzzylab" in step else ROOT  # Your paths are relative to where you are.
        process = subprocess.Popen([str(PYTHON), *step, *rest], cwd=folder)
        while process.returncode is None:
            try:
                process.wait()
            except KeyboardInterrupt:
                continue  # The step has seen Ctrl-C too, and decides for itself how to stop.
        if process.returncode:
            return process.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
