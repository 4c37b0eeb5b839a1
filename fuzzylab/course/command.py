"""Read the command line and run the job it names."""

import argparse
import sys
from pathlib import Path

from .start import copy_course, open_lab


def main(arguments: list[str] | None = None) -> None:
    """The entry point of ``fuzzylab``."""
    parser = argparse.ArgumentParser("fuzzylab", description="A course on fuzzy relations.")
    jobs = parser.add_subparsers(dest="job", required=True)
    start = jobs.add_parser("start", help="copy the course to a folder and open it in JupyterLab")
    start.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("~/fuzzy-course"),
        help="your own copy; no file in it is ever overwritten (default: %(default)s)",
    )
    start.add_argument("--no-launch", action="store_true", help="only copy the files")
    start.add_argument("--no-browser", action="store_true", help="only print JupyterLab's address")
    start.add_argument("--port", type=int, help="the port for JupyterLab (default: 8888 or next)")
    options = parser.parse_args(arguments)

    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    folder = options.folder.expanduser().resolve()
    try:
        added, kept = copy_course(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the course to {folder}: {error}")
    print(f"The course is in {folder}. Files: {added} added, {kept} left as they were.", flush=True)
    if not options.no_launch:
        open_lab(folder, browser=not options.no_browser, port=options.port)
