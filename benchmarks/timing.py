"""One row of a table of timings."""

import time

import numpy as np

HEADING = "| Job | Seconds | Peer, seconds | Speed-up |\n|:--|--:|:--|--:|"


def least_times(calls, runs=None):
    """Each call's answer and least time, in turns: five rounds, or as many as fill a second."""
    answers, times, rounds, began = {}, {}, 0, time.perf_counter()
    while rounds < (runs or 5) or not runs and time.perf_counter() - began < 1:
        for name, call in calls.items():
            answers.pop(name, None)
            start = time.perf_counter()
            answers[name] = call()
            times[name] = min(time.perf_counter() - start, times.get(name, np.inf))
        rounds += 1
    return answers, times


def report(job, ours, peers=None, agree=np.allclose, runs=None):
    """Print our time, and that of the fastest peer."""
    answers, times = least_times({"ours": ours, **(peers or {})}, runs)
    mine = times.pop("ours")
    assert all(agree(answers["ours"], answers[name]) for name in times), job
    best = min(times, key=times.get, default=None)
    row(job, mine, best, times.get(best))


def row(job, seconds, peer=None, its_seconds=None):
    beside = f"{peer}, {its_seconds:.3g} | {its_seconds / seconds:.3g}×" if peer else " | "
    print(f"| {job} | {seconds:.3g} | {beside} |", flush=True)
