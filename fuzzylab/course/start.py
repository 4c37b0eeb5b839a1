"""``fuzzylab start``: give the student a copy of the course, and open it."""

import os
from pathlib import Path

from ..data.files.grids import MAX_BYTES

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the chapters inside the package. In a clone they stand beside it.
COURSE = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
FIRST_CHAPTER = "notebooks/00_start_here.ipynb"


def copy_course(folder: Path) -> tuple[int, int]:
    """Copy the chapters and exercises that `folder` lacks. Returns the counts added and kept."""
    added = kept = 0
    for source in [*COURSE.glob("notebooks/**/*"), *COURSE.glob("exercises/**/*")]:
        name = source.relative_to(COURSE)
        if source.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = target.open("xb")
        except FileExistsError:
            kept += 1
            continue
        try:
            with file:
                file.write(source.read_bytes())
        except BaseException:
            target.unlink()  # Half a file would be kept as the student's own next time.
            raise
        added += 1
    return added, kept


def open_lab(folder: Path, browser: bool, port: int | None) -> None:
    """Run JupyterLab on the first chapter, for this machine only and behind a token."""
    from jupyterlab.labapp import LabApp

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # Use the Python that has fuzzylab as the kernel.
    os.chdir(folder)
    # By default, uploading more than 10 MB to the workbench would cut the kernel off.
    LabApp.serverapp_config["tornado_settings"] = {"websocket_max_message_size": 2 * MAX_BYTES}
    LabApp.launch_instance(
        [
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}",
            "--allow-root",
            *([] if browser else ["--no-browser"]),
            *([] if port is None else [f"--port={port}"]),
        ]
    )
