"""How time and memory grow when the input is ten times the size."""

import tempfile
import tracemalloc
import warnings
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
    warnings.simplefilter("ignore")  # Whether the clusters are good is beside the point here.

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

    def reported(X):
        fl.study(X).save(Path(folder) / "report.html").unlink()

    def placed(X):
        return fl.study(X).predict(X + 0.1)

    print("| Job | n | Seconds at n | At 10n | Needs | Peak at n | At 10n |")
    print("|:--|--:|--:|--:|--:|--:|--:|")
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
            ("`fl.study`", fl.study, points, 2000, 2),
            ("A study and its report", reported, points, 2000, 2),
            ("A study, and as many new rows placed", placed, points, 2000, 2),
            ("A study by average linkage", partial(fl.study, method="average"), points, 1000, 2),
            ("A study by c-means", partial(fl.study, method="cmeans"), points, 500, 1),
            ("`gustafson_kessel`", partial(fl.gustafson_kessel, count=4), points, 1000, 1),
            ("`possibilistic`", partial(fl.possibilistic, count=4), points, 5000, 1),
            (
                "`relational_cmeans`",
                partial(fl.relational_cmeans, count=2, m=1.2),
                similarity,
                300,
                2,
            ),
            ("`agglomerate`", fl.agglomerate, points, 5000, 1),
            ("`read_table`", fl.read_table, file, 30_000, 1),
        ]:
            small, large = (measure(partial(call, make(size))) for size in (n, 10 * n))
            times = " | ".join(f"{seconds:.2g}" for seconds, _ in (small, large))
            peaks = " | ".join(f"{peak / 1e6:,.1f} MB" for _, peak in (small, large))
            print(f"| {job} | {n:,} | {times} | {10**power:,}× | {peaks} |", flush=True)
