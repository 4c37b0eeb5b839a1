"""Run notebooks and store their outputs, so that an unchanged notebook gives an unchanged file.

No times, lines of progress or widget state are stored. An explorer is stored as its picture alone,
which keeps the files small.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    os.environ.update(FUZZYLAB_STILLS="1", FUZZYLAB_QUIET="1")
    everything = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*/*.ipynb")])
    for chapter in [Path(name) for name in sys.argv[1:]] or everything:
        print(chapter.name, flush=True)
        execute(chapter)
