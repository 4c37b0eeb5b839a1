"""Time fuzzylab through its public names, beside the fastest peer where there is one.

    python run.py benchmark [jobs] [installing] [relations] [partitions] [counting] [tables]
        [showing] [growth] [prover] [dragging] [chapters] [grading]

docs/speed.md gives the method, and the chief figures.
"""

import sys

import counting
import course
import dragging
import growth
import jobs
import partitions
import prover
import relations
import tables

SUITES = {
    "jobs": jobs.suite,
    "installing": jobs.installing,
    "relations": relations.suite,
    "partitions": partitions.suite,
    "counting": counting.suite,
    "tables": tables.suite,
    "showing": tables.showing,
    "growth": growth.suite,
    "prover": prover.suite,
    "dragging": dragging.suite,
    "chapters": course.chapters,
    "grading": course.grading,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SUITES):
        sys.exit(__doc__)
    for name in sys.argv[1:] or SUITES:
        print(f"\n## {name.title()}\n")
        SUITES[name]()
