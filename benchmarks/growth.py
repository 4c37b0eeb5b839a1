"""How time and memory grow when the input is ten times the size."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from partitions import clouds
from relations import RNG, similarity
from tables import write_table
from timing import least_times

import fuzzylab as fl


def measure(call):
    """The least time in seconds, and the peak of new memory in bytes."""
    seconds = least_times({"ours": call}, runs=3)[1]["ours"]
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def suite():
    def directed(n):
        return RNG.random((n, n))

    def points(n):
        return clouds(n, 8, 4)

    def file(n):
        write_table(path := Path(folder) / f"{n}.csv", n)
        return path

    def closure(r, **options):
        return fl.Relation(r).closure(**options)

    def f_table(X):
        return fl.hierarchy(fl.similarity(X)).f_table(X)

    print("| Job | n | Needs | Time at 10n | Memory at 10n | Peak at 10n |")
    print("|:--|--:|:--|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for job, call, make, n, power in [
            ("Closure of a similarity", closure, similarity, 1000, 2),
            ("Directed closure", closure, directed, 150, 3),
            ("Closure under `product`", partial(closure, tnorm="product"), similarity, 150, 3),
            ("Composition", lambda r: fl.Relation(r) @ r, similarity, 150, 3),
            ("Hierarchy", fl.hierarchy, similarity, 1000, 2),
            ("Table to F values", f_table, points, 1000, 2),
            (
                "c-means",
                partial(fl.cmeans, count=4, starts=1, max_iter=20, tol=0),
                points,
                10**5,
                1,
            ),
            ("`agglomerate`", fl.agglomerate, points, 5000, 1),
            ("`read_table`", fl.read_table, file, 30_000, 1),
        ]:
            small, large = (measure(partial(call, make(size))) for size in (n, 10 * n))
            matrices = large[1] / (8 * (10 * n) ** 2)
            peak = f"{matrices:.2f} matrices" if power > 1 else f"{large[1] / 1e6:.0f} MB"
            times, memory = (f"{b / a:,.0f}×" for a, b in zip(small, large, strict=True))
            needs = f"{10**power:,}×"
            print(f"| {job} | {n:,} | {needs} | {times} | {memory} | {peak} |", flush=True)
