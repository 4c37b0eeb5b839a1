"""Proofs for every universe, and for each size."""

import subprocess
import sys
from functools import reduce
from operator import or_

from timing import HEADING, report

from fuzzylab.symbolic import prove, reflexive, relations, transitive


def suite():
    print(HEADING)
    P, Q, R = relations("P Q R")

    def proved(claim, given=(), n=None):
        assert prove(claim, given, n)
        return True

    for name, claim, given in [
        ("associativity", (P @ Q) @ R == P @ (Q @ R), []),
        ("distributivity", (P | Q) @ R == P @ R | Q @ R, []),
        ("step of T1", P @ R <= P @ R @ R, [reflexive(R)]),
        ("step of T2", P @ R @ R <= P @ R, [P @ R <= P]),
        ("step of T6", P @ R <= Q, [P <= Q, R <= Q, transitive(Q)]),
        ("T12", transitive(Q & R), [transitive(Q), transitive(R)]),
    ]:
        report(f"Every universe: {name}", lambda claim=claim, given=given: proved(claim, given))
    for n in (3, 4, 5, 6):
        claim = R ** (n + 1) <= reduce(or_, (R**k for k in range(1, n + 1)))
        report(f"T7, n = {n}", lambda claim=claim, n=n: proved(claim, n=n))
    for n in (3, 4):  # In a process of its own, so that it can be stopped.
        script = (
            "import sympy, time; from fuzzylab.symbolic import relations; R = relations('R');"
            f"U = R.closure().on({n}); a, b = (t.matrix({n})[0, 1] for t in (U | R**{n + 1}, U));"
            "t = time.time(); left = sympy.simplify(a - b);"
            "print('gave up after ' * (left != 0) + f'{time.time() - t:.3g}')"
        )
        try:
            took = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=30)
        except subprocess.TimeoutExpired:
            took = "stopped at 30"
        print(f"| T7, n = {n}, one entry by `simplify` | | sympy, {took.strip()} | |")
